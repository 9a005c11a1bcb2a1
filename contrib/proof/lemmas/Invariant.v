(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* What a verified annotation says of each step, and that its facts about a
   single run hold in every state that an adversary can reach. *)

From Seses Require Export SignsShow.

Section Invariant.
Variables (L : level) (P : program) (A : annotation).
Hypothesis Verified : verify (manual L P) L P A = true.

Lemma verified_entry l :
  In l (entries P) ->
  is_code P l = true /\ forall f, In f (A l) -> holds_at_entry l f = true.
Proof.
  apply andb_prop in Verified as [H _]. rewrite forallb_forall in H.
  intros [? E]%H%andb_prop. now rewrite forallb_forall in E.
Qed.

(* What each open call has vouched for still holds of the calls beneath it. *)
Fixpoint sites_are_sound (sites : list label) :=
  match sites with
  | [] => True
  | site :: rest =>
      In site (return_sites P)
      /\ (forall other, In (NotCalledFrom other) (A site) ->
                        hd_error rest <> Some other)
      /\ sites_are_sound rest
  end.

Record invariant s : Prop := {
  facts_hold : all_hold L (A (pc s)) s;
  sound_sites : sites_are_sound (open_sites s);
  in_code : is_code P (pc s) = true
}.

Lemma unsteered_return s t :
  can_pass L Ret s t = true -> steers_returns L = false ->
  exists rest, open_sites s = t :: rest.
Proof.
  unfold can_pass. intros Pass Unsteered. rewrite Unsteered in Pass.
  apply listedP in Pass. destruct (open_sites s); [easy|].
  destruct Pass as [-> | []]. eauto.
Qed.

Lemma sites_after i t v s :
  open_sites (advance L P i t v s)
  = if runs_past P (pc s) i t then open_sites s
    else if is_call i then S (pc s) :: open_sites s
    else if is_return i then tl (open_sites s) else open_sites s.
Proof.
  unfold open_sites. cbn. unfold calls_after.
  now destruct runs_past, (is_call i), (is_return i), (calls s).
Qed.

Section Step.
Variables (s : state) (i : instr).
Hypothesis Inv : invariant s.
Hypothesis Fetch : fetch P (pc s) = Some i.
Let F := A (pc s).

Lemma verified_here :
  forallb (has F) (demands L i)
  && (negb (is_call i) || forallb (vouches L P F) (A (S (pc s))))
  && forallb (verify_edge (manual L P) P A F (pc s) i)
       (if is_return i then overrun L P (pc s) i else successors L P F (pc s) i) = true.
Proof.
  apply andb_prop in Verified as [_ [H _]%andb_prop].
  rewrite forallb_forall in H. specialize (H (pc s)). unfold verify_at in H.
  rewrite Fetch, orb_true_iff in H. destruct H as [[]%hasP%Inv | H]; trivial.
  now apply fetched in Fetch.
Qed.

Lemma demanded f : In f (demands L i) -> In f F.
Proof.
  pose proof verified_here as [[H _]%andb_prop _]%andb_prop.
  rewrite forallb_forall in H. now intros ?%H%hasP.
Qed.

Lemma vouched f :
  is_call i = true -> In f (A (S (pc s))) -> vouches L P F f = true.
Proof.
  pose proof verified_here as [[_ H]%andb_prop _]%andb_prop.
  intros Call. rewrite Call in H. cbn in H. rewrite forallb_forall in H. auto.
Qed.

Lemma is_successor t : can_go L P i s t = true -> In t (successors L P F (pc s) i).
Proof.
  intros Go. apply in_or_app. destruct (runs_past P (pc s) i t) eqn:Past.
  - right. unfold overrun. unfold can_go in Go.
    rewrite Past in Go. apply andb_prop in Go as [-> _].
    pose proof Past as [[_ ->%Nat.eqb_eq]%andb_prop _]%andb_prop. rewrite Past. now left.
  - left. destruct (can_go_target _ _ _ Go Past) as [? Pass].
    apply filter_In. split; trivial.
    apply andb_true_intro. split; apply negb_true_iff, not_true_iff_false; intros ?;
      unpack; destruct i; try easy.
    + destruct (unsteered_return s t) as [rest E]; trivial.
      apply (facts_hold _ Inv (NotCalledFrom t)); trivial. now rewrite E.
    + cbn in Pass. now rewrite (facts_hold _ Inv Astray) in Pass.
Qed.

Lemma verified_return t :
  i = Ret -> In t (edges L P F (pc s) Ret) ->
  verify_edge (manual L P) P A F (pc s) Ret t = true.
Proof.
  intros E Edge. apply andb_prop in Verified as [_ [_ H]%andb_prop].
  rewrite forallb_forall in H. destruct (fetched _ _ _ Fetch) as [? Code].
  assert (Here : In F (facts_at_returns P A)).
  { apply nodup_In, in_map, filter_In. now rewrite Code, E. }
  apply H, orb_prop in Here as [[]%hasP%Inv | All]. rewrite forallb_forall in All.
  specialize (All t Edge). apply filter_In in Edge as [Site%listedP _].
  assert (Past : forall l, runs_past P l Ret t = false).
  { intros l. unfold runs_past. cbn [targets] in *. now rewrite Site, andb_false_r. }
  apply andb_prop in All as [IsCode All]. apply andb_true_intro. split; trivial.
  rewrite forallb_forall in *. intros f <-%All. cbn [rule_gives manual]. unfold gives.
  now rewrite !Past.
Qed.

Lemma verified_edge t :
  can_go L P i s t = true ->
  is_code P t = true /\ forall f, In f (A t) -> gives L P F (pc s) i t f = true.
Proof.
  pose proof verified_here as [_ H]%andb_prop. rewrite forallb_forall in H.
  intros Next%is_successor.
  assert (Edge : verify_edge (manual L P) P A F (pc s) i t = true).
  { pose proof verified_return. destruct i; auto. apply in_app_or in Next as []; auto. }
  apply andb_prop in Edge as [? E]. now rewrite forallb_forall in E.
Qed.

Lemma invariant_step d :
  can_go L P i s (next d) = true -> is_lucky L P i s (next d) = false ->
  invariant (advance L P i (next d) (forgery L i d) s).
Proof.
  intros Go Unlucky. pose proof Inv as [Facts Sites _].
  destruct (verified_edge _ Go) as [Code Given]. split; trivial.
  - intros f Here. pose proof (Given _ Here) as Gives.
    destruct f; try easy; cbn [gives] in Gives.
    + intros (Sure & -> & Goes)%stays_right.
      rewrite (right_way_is_not_past _ _ _ Go) in Gives by easy.
      eapply knows_sound; [|exact Gives]. auto using signs_if_right_show, real_signs_show.
    + eauto using betrays_sound.
    + destruct i; try easy. unpack. apply (Facts _ Gives).
    + cbn [holds]. rewrite sites_after.
      destruct runs_past eqn:Past; [|destruct (is_call i); [|destruct (is_return i) eqn:?]];
        unpack; try apply (Facts _ Gives).
      * apply Nat.eqb_neq in Gives. cbn. congruence.
      * destruct i; try easy. destruct (can_go_target _ _ _ Go Past) as [_ Pass].
        destruct (unsteered_return _ _ Pass Gives) as [rest E].
        rewrite E in *. now apply Sites.
    + cbn [holds]. apply not_false_iff_true. intros (Sure & _ & Goes)%stays_right.
      now rewrite (right_way_is_not_past _ _ _ Go) in Gives.
  - rewrite sites_after. destruct runs_past; trivial. destruct (is_call i) eqn:Call.
    + repeat split; eauto using call_has_site. intros other H%(vouched _ Call).
      apply hasP in H. apply (Facts _ H).
    + destruct (is_return i), (open_sites s); trivial. apply Sites.
Qed.

End Step.

Lemma invariant_initial s : initial P s -> invariant s.
Proof.
  intros (Entry & Calls & Sure). destruct (verified_entry _ Entry) as [Code Facts].
  split; trivial; unfold open_sites; [|now rewrite Calls].
  intros f H%Facts. destruct f; try easy; cbn; unfold open_sites; now rewrite ?Calls, ?Sure.
Qed.

Lemma invariant_reached s s' : initial P s -> reaches L P s s' -> invariant s'.
Proof.
  intros Initial. induction 1 as [|s' i d s'' _ IH Fetch Unlucky Step].
  - now apply invariant_initial.
  - unfold step in Step. destruct can_go eqn:Go; inversion Step.
    now apply invariant_step.
Qed.

Lemma verified_always (Q : instr -> state -> Prop) :
  (forall s i, invariant s -> fetch P (pc s) = Some i -> Q i s) -> always L P Q.
Proof.
  intros H s s' Initial Inv%(invariant_reached _ _ Initial).
  pose proof (in_code _ Inv) as Code. unfold is_code in Code.
  destruct (fetch P (pc s')) eqn:?; [eauto | easy].
Qed.

Theorem verified_never_speculates_access :
  fences_access L = true -> never_speculates_access L P.
Proof.
  intros Fences. apply verified_always. intros s i Inv Fetch Access.
  apply (no_sign L), Inv, (demanded _ i); trivial. unfold demands.
  rewrite Fences, Access, !in_app_iff. cbn. auto.
Qed.

Theorem verified_poison_is_harmless : reserves_r11 L = true -> poison_is_harmless L P.
Proof.
  intros Reserves. apply verified_always. intros s i Inv Fetch Reads.
  apply (facts_hold _ Inv Harmless), (demanded _ i); trivial. unfold demands.
  rewrite Reserves, Reads, !in_app_iff. cbn. auto.
Qed.

End Invariant.
