(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* What signs, and the facts about a single run, mean in a state; and that the
   rules of checker/Signs.v are right. *)

From Seses Require Export Basics.

Lemma Forall_when (Q : sign -> Prop) b signs :
  (b = true -> Forall Q signs) -> Forall Q (when b signs).
Proof. destruct b; cbn; auto. Qed.

Lemma Forall_given {X} (Q : sign -> Prop) (known : option X) signs :
  (forall x, known = Some x -> Forall Q (signs x)) -> Forall Q (given known signs).
Proof. destruct known; cbn; auto. Qed.

Lemma Forall_both (Q : sign -> Prop) xs ys :
  Forall Q xs -> Forall Q ys -> Forall Q (xs ++ ys).
Proof. now rewrite Forall_app. Qed.

(* Leaves a goal for each sign of a list, with the conditions that it is under. *)
Ltac each_sign :=
  repeat match goal with
         | |- Forall _ [] => apply Forall_nil
         | |- Forall _ (_ :: _) => apply Forall_cons
         | |- Forall _ (_ ++ _) => apply Forall_both
         | |- Forall _ (when _ _) => apply Forall_when; intros ?
         | |- Forall _ (given _ _) => apply Forall_given; intros ? ?
         end.

Lemma zero_flag w : holds_of equal (flags_of w) = (w =? 0).
Proof. unfold flags_of. now destruct (w =? 0), (w <? 0). Qed.

Lemma slot_address a values : is_slot a = true -> locate a values = values RSP.
Proof.
  destruct a as [[|[[] [|[]|]] []] []]; try easy. intros _. unfold locate. cbn. lia.
Qed.

Lemma case_has_index w t cases : case_for w cases = Z.of_nat t -> In w (indices t cases).
Proof.
  unfold indices. induction cases as [|[w' t'] rest IH]; cbn; [lia|].
  destruct (Z.eqb_spec w' w), (Nat.eqb_spec t' t); cbn; auto. lia.
Qed.

Section Meaning.
Variables (L : level) (P : program).

Definition shows s a : Prop :=
  match a with
  | Is r w => regs s r = w
  | IsNot r w => regs s r <> w
  | ZeroOrOnes r => regs s r = 0 \/ regs s r = -1
  | Copies r original => regs s r = regs s original
  | CopiesSlot r => regs s r = read L s (regs s RSP)
  | SlotIsOnes => memory s (regs s RSP) = -1
  | Holds c => test c s = true
  | Tested r => regs s FLAGS = flags_of (regs s r)
  | Decides c r => regs s r = if test c s then -1 else 0
  | Opposed r other =>
      regs s r = 0 /\ regs s other = -1 \/ regs s r = -1 /\ regs s other = 0
  | BehindBarrier => behind_barrier s = true
  end.

(* The facts of safety, and Public, compare two runs.  They are in Agreement.v
   and Twins.v. *)
Definition holds s f : Prop :=
  match f with
  | Really a => transient s = false -> shows s a
  | Betrayed signs => transient s = true -> Exists (shows s) signs
  | Touched => touched s = true
  | NotCalledFrom site => hd_error (open_sites s) <> Some site
  | Astray => transient s = true
  | Unreached => False
  | _ => True
  end.

Definition all_hold F s := forall f, In f F -> holds s f.

Lemma only_sign s a : holds s (Betrayed [a]) -> transient s = true -> shows s a.
Proof. intros H T. now apply H, Exists_cons in T as [|[]%Exists_nil]. Qed.

Lemma no_sign s : holds s Fenced -> transient s = false.
Proof. cbn. destruct (transient s); trivial. now intros []%Exists_nil. Qed.

Lemma implies_sound s a b : shows s a -> implies a b = true -> shows s b.
Proof.
  unfold implies. intros Shows [H | H]%orb_prop; [now unpack|].
  destruct a, b; unpack; cbn [shows] in *; try lia. unfold test. congruence.
Qed.

Section Known.
Variables (s : state) (K : list sign).
Hypothesis Shown : Forall (shows s) K.

Lemma knows_sound a : knows K a = true -> shows s a.
Proof.
  intros (b & ? & ?)%existsb_exists. rewrite Forall_forall in Shown.
  eauto using implies_sound.
Qed.

Lemma suffices_sound wanted : suffices K wanted = true -> Exists (shows s) wanted.
Proof. intros (a & ? & ?%knows_sound)%existsb_exists. apply Exists_exists. eauto. Qed.

Lemma value_sound r w : value K r = Some w -> regs s r = w.
Proof.
  induction Shown as [|a rest Shows Rest IH]; [easy|]. specialize (IH Rest).
  destruct a; auto. cbn.
  destruct (_ == r) eqn:?; auto. unpack. now intros [= <-].
Qed.

Lemma values_sound rs : forall ws, values K rs = Some ws -> map (regs s) rs = ws.
Proof.
  induction rs as [|r rs IH]; cbn; [congruence|].
  destruct (value K r) eqn:E, (values K rs); try easy. intros ? [= <-].
  f_equal; auto using value_sound.
Qed.

Lemma value_of_sound o w : value_of K o = Some w -> evaluate o s = w.
Proof. destruct o; cbn; [apply value_sound | congruence]. Qed.

(* Turns what the checker knows into statements about S. *)
Ltac interpret :=
  unfold is_general in *; unpack;
  repeat match goal with
         | H : knows K _ = true |- _ => apply knows_sound in H
         | H : value K _ = Some _ |- _ => apply value_sound in H
         | H : values K _ = Some _ |- _ => apply values_sound in H
         | H : value_of K _ = Some _ |- _ => apply value_of_sound in H
         end;
  cbn [shows] in *.

Lemma deduce_sound : Forall (shows s) (deduce K).
Proof.
  apply Forall_both, Forall_flat_map; trivial. eapply Forall_impl; [|exact Shown].
  intros [] ?; cbn [tells]; each_sign; interpret; rewrite ?test_negate in *;
    unfold test in *;
    match goal with Flags : regs s FLAGS = _ |- _ => rewrite Flags, zero_flag in * end;
    unpack; lia.
Qed.

Variable (t : label).

Lemma leaves_register_sound i r :
  leaves_register K i r = true -> regs (advance L P i t None s) r = regs s r.
Proof.
  unfold leaves_register. destruct (keeps i r) eqn:Keeps; [now rewrite kept|].
  rewrite computed by easy. destruct i; try easy. intros H%knows_sound.
  cbn in *. rewrite test_negate in H. apply negb_false_iff in Keeps. cbn in Keeps.
  unpack.
  now rewrite H.
Qed.

Lemma leaves_slot_sound i :
  leaves_slot i = true ->
  regs (advance L P i t None s) RSP = regs s RSP
  /\ memory (advance L P i t None s) = memory s.
Proof. intros [? ?]%andb_prop. split; [now apply kept | now destruct i]. Qed.

Lemma keeps_sign_sound i a :
  shows s a -> keeps_sign K i a = true -> shows (advance L P i t None s) a.
Proof.
  intros Shows Keeps.
  destruct a; cbn [shows keeps_sign] in *; unfold test, read in *; unpack;
    repeat match goal with
           | H : leaves_slot _ = true |- _ => apply leaves_slot_sound in H as [-> ->]
           | H : leaves_register _ _ _ = true |- _ =>
               rewrite ?(leaves_register_sound _ _ H); clear H
           end; trivial.
Qed.

Lemma general_result i r :
  results i = [r; FLAGS] -> (r == FLAGS) = false -> (r == RSP) = false ->
  let s' := advance L P i t None s in
  regs s' r = compute L i s r /\ regs s' FLAGS = compute L i s FLAGS
  /\ regs s' RSP = regs s RSP.
Proof. intros E. cbn. rewrite E. now destruct r. Qed.

Lemma makes_sound i : Forall (shows (advance L P i t None s)) (makes K i).
Proof.
  destruct i; cbn [makes]; each_sign.
  - (* Op *) destruct kind; each_sign. interpret.
    apply Forall_map, Forall_forall. intros r Result%amongP.
    cbn. rewrite Result. congruence.
  - (* Put *) cbn [shows]. now erewrite first_result.
  - (* Lea *) interpret. erewrite first_result by easy. cbn. congruence.
  - (* Cmov *) interpret; erewrite first_result by easy; cbn; now destruct test.
  - (* Cmov, as the first move of a fork *) interpret. unfold test.
    erewrite first_result, kept by (reflexivity || now destruct dst).
    cbn. unfold test. destruct holds_of; congruence.
  - (* and as the second *) interpret. apply Forall_flat_map.
    eapply Forall_impl; [|exact Shown]. intros [] First; cbn [opposes]; each_sign.
    unpack. cbn [shows] in *. rewrite test_negate in First.
    erewrite first_result, kept by (reflexivity || now unfold keeps; cbn; rewrite orb_false_r; apply negb_true_iff).
    cbn [compute]. destruct test; cbn in First; lia.
  - (* Load *) interpret. erewrite first_result, kept by (reflexivity || now destruct dst).
    cbn. now rewrite slot_address.
  - (* Store, of all ones *) interpret. cbn. unfold write.
    now rewrite slot_address, Z.eqb_refl.
  - (* Store, of what the slot holds *) interpret. unfold read in *. cbn. unfold write.
    rewrite slot_address, Z.eqb_refl by easy. now destruct faults.
  - (* Or, with all ones *)
    interpret; erewrite first_result by easy; cbn [compute]; unfold with_flags;
      rewrite H, H0; auto using Z.lor_m1_l, Z.lor_m1_r.
  - (* Or, into zero *) interpret. erewrite first_result, kept by easy.
    cbn [compute]. unfold with_flags. now rewrite H, H0, Z.lor_0_r.
  - interpret. erewrite first_result by easy.
    cbn [compute]. unfold with_flags. now rewrite H, H0, Z.lor_0_r.
  - interpret. destruct (general_result (Or src dst) dst) as (-> & _ & ->); trivial.
    cbn [compute]. unfold with_flags. now rewrite H, H0, Z.lor_0_r.
  - (* Sub *) interpret.
    destruct (general_result (Sub src dst) dst) as (-> & -> & _); trivial.
    cbn [compute]. unfold with_flags. now rewrite H.
  - interpret. rewrite test_negate. unfold test.
    destruct (general_result (Sub src dst) dst) as (_ & -> & _); trivial.
    cbn [compute with_flags reg_beq]. rewrite zero_flag.
    apply negb_true_iff, Z.eqb_neq. lia.
  - interpret. unfold test.
    destruct (general_result (Sub src dst) dst) as (_ & -> & _); trivial.
    cbn [compute with_flags reg_beq]. rewrite zero_flag. apply Z.eqb_eq. lia.
  - (* Test *) interpret. now destruct r.
Qed.

Lemma signs_after_sound i : Forall (shows (advance L P i t None s)) (signs_after K i).
Proof.
  apply Forall_both; [|apply makes_sound]. apply Forall_forall.
  intros a [? ?]%filter_In. apply keeps_sign_sound; trivial.
  now apply (proj1 (Forall_forall _ _) Shown).
Qed.

End Known.

Section Step.
Variables (F : list fact) (s : state) (i : instr) (t : label).
Hypothesis Before : all_hold F s.
Hypothesis Go : can_go L P i s t = true.
Let s' := advance L P i t None s.

Lemma real_signs_show : transient s = false -> Forall (shows s) (real_signs F).
Proof.
  intros Sure. apply Forall_flat_map, Forall_forall.
  intros [] H%Before; repeat constructor. now apply H.
Qed.

Lemma wrong_signs_show : transient s = true -> Forall (shows s) (wrong_signs F).
Proof.
  intros T. apply Forall_flat_map, Forall_forall.
  intros [| | | | |[|a []]| | | |] H%Before; repeat constructor. now apply only_sign.
Qed.

Lemma signs_if_right_show :
  Forall (shows s) (real_signs F) -> goes_to L i s t = true ->
  Forall (shows s') (signs_if_right L P F (pc s) i t).
Proof.
  clear Before Go. intros Shown Goes. apply deduce_sound.
  apply Forall_both; [|apply Forall_both; [|now apply signs_after_sound]].
  - subst s'. destruct i; each_sign.
    + apply negb_true_iff, Nat.eqb_neq in H. exact (wrong_condition_fails _ _ _ _ H Goes).
    + apply Z.eqb_eq, case_has_index in Goes.
      destruct (indices t cases) as [|w []]; each_sign. now destruct Goes.
  - each_sign. cbn.
    apply andb_prop in H as [[_ [-> | [Behind ->]%andb_prop]%orb_prop]%andb_prop ->];
      trivial. now rewrite (knows_sound _ _ Shown _ Behind), orb_true_r.
Qed.

Lemma signs_if_wrong_show :
  transient s = false -> goes_to L i s t = false -> is_lucky L P i s t = false ->
  Forall (shows s') (signs_if_wrong L P F i t).
Proof.
  intros Sure Wrong Unlucky. pose proof (real_signs_show Sure) as Shown.
  apply deduce_sound. subst s'.
  apply Forall_both; [|apply Forall_both; [|now apply signs_after_sound]].
  - destruct i; each_sign; [exact (wrong_condition_holds _ _ _ _ Go Wrong)|].
    apply Forall_flat_map, Forall_forall. intros w _. each_sign.
    unfold goes_to in Wrong. cbn in *. congruence.
  - each_sign. apply orb_prop in H as [Tag | [Behind Counts]%andb_prop].
    + apply Z.eqb_neq in Wrong.
      destruct i; unpack; try apply (knows_sound _ _ Shown) in Tag; cbn in *; congruence.
    + unfold is_lucky in Unlucky.
      rewrite Counts, (knows_sound _ _ Shown _ Behind), Sure, Wrong in Unlucky.
      apply Z.eqb_neq in Unlucky. unfold counts_on_barrier in Counts.
      unpack; now destruct i.
Qed.

Lemma betrays_sound d signs :
  is_lucky L P i s t = false -> betrays L P F (pc s) i t signs = true ->
  holds (advance L P i t (forgery L i d) s) (Betrayed signs).
Proof.
  intros Unlucky [[Unforged%negb_true_iff New]%andb_prop Old]%andb_prop.
  rewrite unforged by easy. cbn [holds transient advance is_some].
  destruct (transient s) eqn:T; cbn [orb].
  - intros _. pose proof (wrong_signs_show T).
    apply orb_prop in Old as [[Barrier | Made]%orb_prop | (f & In & Leads)%existsb_exists].
    + destruct i; try easy. apply barrier_stops in Go. congruence.
    + eapply suffices_sound; [|exact Made]. now apply signs_after_sound.
    + destruct f; try easy.
      apply (Before _ In), Exists_exists in T as (a & ? & ?).
      cbn [leads_to] in Leads. rewrite forallb_forall in Leads.
      eapply suffices_sound; [|eauto]. apply signs_after_sound. now constructor.
  - intros Wrong%negb_true_iff. apply orb_prop in New as [?%negb_true_iff | ?].
    + now erewrite sure_edge_goes_right in Wrong by eauto.
    + eapply suffices_sound; [|eauto]. now apply signs_if_wrong_show.
Qed.

End Step.
End Meaning.
