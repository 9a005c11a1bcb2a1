(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Traces, with and without an adversary, and what is promised of a program
   that meets a level. *)

From Seses Require Export Machine.

(* The same predictions, and forgeries at the same steps.  The forged values
   may differ, so each can be a secret of its own run, as a stale value is. *)
Definition same_strategy :=
  Forall2 (fun d1 d2 => next d1 = next d2
                        /\ is_some (offer d1) = is_some (offer d2)).

(* What rule 10 covers: all accesses but those of a direct call and of the
   return sequence, and conditional jumps. *)
Definition must_not_speculate i :=
  match i with
  | CallVia _ | Branch _ _ => true
  | Touch => false
  | _ => accesses_memory i
  end.

Section Security.
Variables (L : level) (P : program).

(** * Under an adversary *)

Fixpoint trace (ds : list directive) s :=
  match ds, fetch P (pc s) with
  | d :: ds, Some i =>
      observe L i d s ::
      match step L P i d s with Some s' => trace ds s' | None => [] end
  | _, _ => []
  end.

(* The manual's assumption: where a barrier serves in place of a tag, a return
   or indirect branch is not mispredicted to just the check whose address
   happens to be in %r11, nor is a call run past into such a check. *)
Definition counts_on_barrier i (t : label) :=
  barrier_serves L && negb (forges L) && (is_indirect i || is_call i) && opens_check P t.

Definition is_lucky i s t :=
  counts_on_barrier i t && behind_barrier s && negb (transient s)
  && negb (goes_to L i s t) && (regs s R11 =? Z.of_nat t).

Fixpoint has_no_luck (ds : list directive) s :=
  match ds, fetch P (pc s) with
  | d :: ds, Some i =>
      negb (is_lucky i s (next d))
      && match step L P i d s with Some s' => has_no_luck ds s' | None => true end
  | _, _ => true
  end.

Inductive reaches s : state -> Prop :=
| reaches_start : reaches s s
| reaches_step s' i d s'' :
    reaches s s' -> fetch P (pc s') = Some i -> is_lucky i s' (next d) = false ->
    step L P i d s' = Some s'' -> reaches s s''.

(** * The ordinary run *)

Definition ordinary_step i s :=
  let t := Z.to_nat (real_target L i s) in
  if goes_to L i s t && can_go L P i s t then Some (advance L P i t None s) else None.

(* Stack addresses are public.  A level that keeps only memory secret takes all
   that the ordinary run has in a register for public. *)
Definition public_registers := if hides_registers L then [RSP] else registers.

(* What R held at the call whose site a return goes back to. *)
Definition saved_value s r :=
  match calls s with
  | (site, before) :: _ => if goes_to L Ret s site then Some (before r) else None
  | [] => None
  end.

(* Nothing is promised of a value that a callee leaves in a register which it
   should have kept, or that it takes to the site of another call.  This is all
   None if the convention is followed. *)
Definition clobbered i s :=
  let of_register r :=
    match saved_value s r with
    | Some w => if regs s r =? w then None else Some (regs s r)
    | None => Some (regs s r)
    end in
  if is_return i && existsb (goes_to L i s) (return_sites P)
  then map of_register (callee_saved P) else [].

Definition ordinary_event i s :=
  (pc s, exposed L i s, real_target L i s, map (regs s) public_registers, clobbered i s).

Fixpoint ordinary_trace (steps : nat) s :=
  match steps, fetch P (pc s) with
  | S steps, Some i =>
      ordinary_event i s ::
      match ordinary_step i s with
      | Some s' => ordinary_trace steps s'
      | None => []
      end
  | _, _ => []
  end.

Definition same_ordinary_trace s1 s2 :=
  forall steps, ordinary_trace steps s1 = ordinary_trace steps s2.

(** * The promises *)

(* Registers and memory may hold anything, %r11 too. *)
Definition initial s :=
  In (pc s) (entries P) /\ calls s = [] /\ transient s = false.

Definition secure :=
  forall s1 s2 ds1 ds2,
    initial s1 -> initial s2 -> pc s1 = pc s2 ->
    same_ordinary_trace s1 s2 -> same_strategy ds1 ds2 ->
    has_no_luck ds1 s1 = true -> has_no_luck ds2 s2 = true ->
    trace ds1 s1 = trace ds2 s2.

(* Q holds at each instruction that an adversary can lead a run to. *)
Definition always (Q : instr -> state -> Prop) :=
  forall s s', initial s -> reaches s s' ->
               exists i, fetch P (pc s') = Some i /\ Q i s'.

Definition never_speculates_access :=
  always (fun i s => must_not_speculate i = true -> transient s = false).

(* P8: on a path that really runs, no mask changes a value, and each tag is the
   real target. *)
Definition poison_is_harmless :=
  always (fun i s => reads_poison i = true -> transient s = false -> regs s R11 = 0).

(** * Progress *)

(* What a predictor may choose.  No register and no memory has a say in it. *)
Definition predictions i s :=
  if is_return i && negb (steers_returns L) then firstn 1 (open_sites s)
  else targets P (pc s) i.

(* A trap; a barrier on a wrong path; a return out of the program; and a jump
   through a table that has no entry. *)
Definition cpu_stops i s :=
  match i with
  | Trap | JumpVia _ [] false | Switch _ [] => True
  | Fence => transient s = true
  | Ret => open_sites s = []
  | _ => False
  end.

Definition follows_each_prediction i s :=
  predictions i s <> []
  /\ forall d, In (next d) (predictions i s) -> step L P i d s <> None.

(* A return or indirect branch really goes where none is predicted to go. *)
Definition leaves_the_edges i s :=
  is_indirect i = true /\ forall t, In t (predictions i s) -> goes_to L i s t = false.

(* No run leaves the code, and none is stuck. *)
Definition makes_progress :=
  always (fun i s =>
    (cpu_stops i s \/ follows_each_prediction i s)
    /\ (transient s = false -> ordinary_step i s = None ->
        i = Trap \/ leaves_the_edges i s)).

End Security.
