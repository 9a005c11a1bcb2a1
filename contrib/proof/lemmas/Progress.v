(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* The machine stops only where a CPU would, so no theorem holds because a run
   is stuck. *)

From Seses Require Export Invariant.

Section Progress.
Variables (L : level) (P : program) (A : annotation).
Hypothesis Verified : verify (manual L P) L P A = true.

Section State.
Variables (s : state) (i : instr).
Hypothesis Inv : invariant L P A s.

Lemma open_site_is_a_site site rest :
  open_sites s = site :: rest -> In site (return_sites P).
Proof.
  intros E. pose proof (sound_sites _ _ _ _ Inv) as Sites. rewrite E in Sites. apply Sites.
Qed.

Lemma prediction_is_followed t :
  is_barrier i && transient s = false -> In t (predictions L P i s) ->
  can_go L P i s t = true.
Proof.
  intros Passes Predicted. unfold predictions in Predicted.
  assert (Target : listed t (targets P (pc s) i) = true).
  { apply listedP. destruct (is_return i && _) eqn:E; trivial. destruct i; try easy.
    destruct (open_sites s) eqn:Sites; [easy|]. destruct Predicted as [<- | []].
    eapply open_site_is_a_site; eauto. }
  unfold can_go, runs_past. rewrite Target, andb_false_r.
  destruct i; trivial; cbn [can_pass is_barrier is_return andb] in *.
  - now rewrite Passes.
  - destruct (steers_returns L); trivial. now apply listedP.
Qed.

Lemma stops_or_goes_on :
  entries P <> [] -> cpu_stops i s \/ follows_each_prediction L P i s.
Proof.
  intros Entries. destruct (is_barrier i && transient s) eqn:Passes.
  { left. now destruct i. }
  destruct (predictions L P i s) eqn:E.
  - left. unfold predictions, pointed_at in E.
    destruct i; try easy; cbn [is_return andb targets cpu_stops] in *.
    + apply app_eq_nil in E as [-> E]. destruct may_leave; trivial.
      now apply app_eq_nil in E as [].
    + now destruct cases.
    + now apply app_eq_nil in E as [].
    + destruct (open_sites s) eqn:Sites; trivial. apply open_site_is_a_site in Sites.
      destruct (steers_returns L); [cbn in E; now rewrite E in Sites | easy].
  - right. split; [now rewrite E|]. intros d ?. unfold step.
    now rewrite prediction_is_followed.
Qed.

Lemma ordinary_run_goes_on :
  transient s = false -> ordinary_step L P i s = None ->
  i = Trap \/ leaves_the_edges L P i s.
Proof.
  intros Sure Stuck.
  assert (Leaves : forall t, In t (predictions L P i s) -> goes_to L i s t = false).
  { intros t Go%prediction_is_followed; [|rewrite Sure; apply andb_false_r].
    destruct (goes_to L i s t) eqn:Goes; trivial. unfold ordinary_step in Stuck.
    now rewrite (proj1 (Z.eqb_eq _ _) Goes), Nat2Z.id, Goes, Go in Stuck. }
  destruct (is_indirect i) eqn:Indirect; [now right|]. left.
  specialize (Leaves (Z.to_nat (real_target L i s))). unfold goes_to in Leaves.
  destruct i; try easy; cbn [real_target] in Leaves; rewrite Nat2Z.id, Z.eqb_refl in Leaves;
    discriminate Leaves; cbn; auto.
  destruct (test c s); auto.
Qed.

End State.

Theorem verified_makes_progress : makes_progress L P.
Proof.
  intros s s' Initial.
  assert (entries P <> []) by (intros E; destruct Initial as [H _]; now rewrite E in H).
  revert s s' Initial. apply (verified_always L P A Verified). intros s i Inv _.
  split; [now apply stops_or_goes_on | now apply ordinary_run_goes_on].
Qed.

End Progress.
