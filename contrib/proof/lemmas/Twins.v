(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Two ordinary runs with the same trace take the same steps, and agree on all
   that the checker calls public. *)

From Seses Require Export Invariant Agreement.

Section Twins.
Variables (L : level) (P : program) (A : annotation).
Hypothesis Verified : verify (manual L P) L P A = true.

Definition same_frame (c1 c2 : label * (reg -> word)) :=
  fst c1 = fst c2
  /\ forall r, In r (callee_saved P) -> In (Public r) (A (fst c1)) ->
               snd c1 r = snd c2 r.

Record twins o1 o2 : Prop := {
  twin_pc : pc o1 = pc o2;
  twin_sure : transient o1 = false /\ transient o2 = false;
  twin_trace : same_ordinary_trace L P o1 o2;
  twin_public : forall r, In (Public r) (A (pc o1)) -> regs o1 r = regs o2 r;
  twin_frames : Forall2 same_frame (calls o1) (calls o2);
  twin_signs : forall a, In (Really a) (A (pc o1)) -> shows L o1 a /\ shows L o2 a
}.

Lemma twins_initial s1 s2 :
  initial P s1 -> initial P s2 -> pc s1 = pc s2 ->
  same_ordinary_trace L P s1 s2 -> twins s1 s2.
Proof.
  intros (Entry & Calls1 & ?) (_ & Calls2 & ?) ? ?. split; auto.
  - now intros r ?%(verified_entry L P A Verified _ Entry).
  - now rewrite Calls1, Calls2.
  - now intros a ?%(verified_entry L P A Verified _ Entry).
Qed.

Lemma ordinary_step_to i o t :
  goes_to L i o t && can_go L P i o t = true ->
  ordinary_step L P i o = Some (advance L P i t None o).
Proof.
  intros H. unfold ordinary_step. pose proof H as [E%Z.eqb_eq _]%andb_prop.
  now rewrite E, Nat2Z.id, H.
Qed.

Section Step.
Variables (o1 o2 : state) (i : instr).
Hypothesis Twins : twins o1 o2.
Hypothesis Fetch : fetch P (pc o1) = Some i.
Let F := A (pc o1).

Lemma twin_event :
  exposed L i o1 = exposed L i o2 /\ real_target L i o1 = real_target L i o2
  /\ same_on (public_registers L) o1 o2
  /\ clobbered L P i o1 = clobbered L P i o2.
Proof.
  pose proof (twin_trace _ _ Twins 1%nat) as E. cbn in E.
  rewrite <- (twin_pc _ _ Twins), Fetch in E. injection E as ? ? ? Regs ? _.
  repeat split; trivial. exact (ext_in_map Regs).
Qed.

Lemma twin_sites : open_sites o1 = open_sites o2.
Proof.
  unfold open_sites. induction (twin_frames _ _ Twins) as [|? ? ? ? [] ]; cbn; congruence.
Qed.

Lemma twins_go_alike t :
  goes_to L i o1 t && can_go L P i o1 t = goes_to L i o2 t && can_go L P i o2 t.
Proof.
  destruct twin_event as (_ & Target & _), (twin_sure _ _ Twins) as [T1 T2].
  unfold can_go, can_pass, goes_to.
  now rewrite Target, twin_sites, (twin_pc _ _ Twins), T1, T2.
Qed.

Lemma twin_real_signs :
  Forall (shows L o1) (real_signs F) /\ Forall (shows L o2) (real_signs F).
Proof.
  split; apply Forall_flat_map, Forall_forall; intros [] H; repeat constructor;
    now apply (twin_signs _ _ Twins).
Qed.

Lemma public_sound r : public L F r = true -> regs o1 r = regs o2 r.
Proof.
  intros [[H%amongP | H%hasP]%orb_prop | H]%orb_prop;
    [now apply twin_event | now apply Twins |].
  destruct twin_real_signs as [Shown1 Shown2].
  pose proof (knows_sound L _ _ Shown1 _ H). pose proof (knows_sound L _ _ Shown2 _ H).
  cbn [shows] in *. congruence.
Qed.

Lemma stays_public_sound t r :
  stays_public L F i r = true ->
  regs (advance L P i t None o1) r = regs (advance L P i t None o2) r.
Proof.
  unfold stays_public. destruct (keeps i r) eqn:K; intros H.
  - rewrite !kept by easy. now apply public_sound.
  - apply andb_prop in H as [?%negb_true_iff H]. rewrite forallb_forall in H.
    rewrite !computed by easy. apply same_compute; trivial.
    now intros x ?%H%public_sound.
Qed.

(* The register is as it was at the call, or else the trace shows it. *)
Lemma callee_saved_sound t r :
  i = Ret -> goes_to L i o1 t = true -> can_go L P i o1 t = true ->
  In r (callee_saved P) -> In (Public r) (A t) -> regs o1 r = regs o2 r.
Proof.
  destruct twin_event as (_ & _ & _ & E).
  destruct twin_event as (_ & Target & _).
  intros -> Goes Go Saved Public. unfold clobbered in E.
  assert (Site : existsb (goes_to L Ret o1) (return_sites P) = true).
  { apply existsb_exists. exists t. split; trivial. apply (can_go_target _ _ _ Go).
    apply (right_way_is_not_past _ _ _ Go); trivial. apply Twins. }
  unfold saved_value, goes_to in *. rewrite <- Target, Site in E.
  apply (ext_in_map E) in Saved as Clobbered. clear E Site.
  destruct (twin_frames _ _ Twins) as [|[site g1] [? g2] ? ? [Sites Same] _]; [congruence|].
  cbn [fst snd] in Sites, Same. rewrite <- Sites in Clobbered. apply Z.eqb_eq in Goes.
  destruct (Z.eqb_spec (real_target L Ret o1) (Z.of_nat site)); [|congruence].
  replace site with t in Same by lia. rewrite (Same r) in Clobbered by easy.
  destruct (Z.eqb_spec (regs o1 r) (g2 r)), (Z.eqb_spec (regs o2 r) (g2 r));
    congruence.
Qed.

Lemma twins_step t :
  goes_to L i o1 t && can_go L P i o1 t = true ->
  (forall f, In f (A t) -> gives L P F (pc o1) i t f = true) ->
  (forall f, is_call i = true -> In f (A (S (pc o1))) -> vouches L P F f = true) ->
  twins (advance L P i t None o1) (advance L P i t None o2).
Proof.
  intros Step1 Gives Vouches. pose proof Step1 as Step2. rewrite twins_go_alike in Step2.
  pose proof Step1 as [Goes1 Go1]%andb_prop. pose proof Step2 as [Goes2 _]%andb_prop.
  split.
  - reflexivity.
  - cbn. destruct (twin_sure _ _ Twins) as [-> ->]. now rewrite Goes1, Goes2.
  - intros steps. pose proof (twin_trace _ _ Twins (S steps)) as E. cbn in E.
    rewrite <- (twin_pc _ _ Twins), Fetch, !(ordinary_step_to _ _ t) in E by easy.
    now inversion E.
  - intros r Here. pose proof (Gives _ Here) as H. cbn [gives] in H.
    rewrite (right_way_is_not_past _ _ _ Go1) in H by (trivial; apply Twins).
    apply orb_prop in H as [H | H].
    + now apply stays_public_sound.
    + apply andb_prop in H as [Return Saved%amongP].
      assert (E : i = Ret) by now destruct i.
      pose proof (callee_saved_sound t r E Goes1 Go1 Saved Here) as Same.
      rewrite E. cbn. destruct (r == RSP) eqn:?; unpack; cbn; congruence.
  - pose proof (twin_frames _ _ Twins) as Frames.
    assert (Pushed : is_call i = true ->
                     same_frame (S (pc o1), regs o1) (S (pc o2), regs o2)).
    { intros Call. split; [cbn; now rewrite (twin_pc _ _ Twins)|].
      intros r Saved%amongP H%(Vouches _ Call).
      cbn [vouches] in H. rewrite Saved in H. now apply public_sound. }
    cbn. unfold calls_after. rewrite <- (twin_pc _ _ Twins) at 1.
    destruct runs_past, (is_call i), (is_return i); auto. destruct Frames; cbn; auto.
  - intros a H%Gives. cbn [gives] in H.
    rewrite (right_way_is_not_past _ _ _ Go1) in H by (trivial; apply Twins).
    destruct twin_real_signs as [Shown1 Shown2].
    split; (eapply knows_sound; [|exact H]); [|rewrite (twin_pc _ _ Twins)];
      now apply signs_if_right_show.
Qed.

End Step.
End Twins.
