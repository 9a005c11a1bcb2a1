(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* The rules of doc/guarantees.md: what each instruction demands of the facts F
   before it, and which facts it gives to each of its edges. *)

From Seses Require Export Signs.

Definition registers_of o := match o with Reg r => [r] | Const _ => [] end.

Definition inputs i :=
  match i with
  | Op _ rs _ _ => rs
  | Lea _ src _ => [src]
  | Cmov _ src dst => FLAGS :: dst :: registers_of src
  | Call _ | CallVia _ | Ret => [RSP]
  | Or src dst | Sub src dst => [src; dst]
  | Test r => [r]
  | _ => []
  end.

Section Rules.
Variables (L : level) (P : program) (F : list fact).

(** * Demands *)

Definition sensitive i :=
  match i with
  | Op kind rs _ _ => if shows_inputs L kind then rs else []
  | Load a _ | Store _ a => map fst (terms a)
  | JumpVia r _ _ => [r]
  | Switch r _ => [r; R11]
  | CallVia r => [r; RSP]
  | Touch | Call _ | Ret => [RSP]
  | _ => []
  end.

Definition rule_5 i :=
  match i with Branch c _ => [SafeTest c] | _ => map Safe (sensitive i) end.

Definition demands i : list fact :=
  rule_5 i
  (* The return sequence, or the store of P6. *)
  ++ (if is_return i && cfi L then
        if forges L then [Touched; Fenced] else [Betrayed [SlotIsOnes]]
      else [])
  (* Rule 10. *)
  ++ (if fences_access L && must_not_speculate i then [Fenced] else [])
  (* P8. *)
  ++ (if reserves_r11 L && reads_poison i then [Harmless] else []).

(** * Data flow *)

Definition safe r := has F (Safe r).

Definition is_source i := loads i || forges L && may_fault i.

(* Rule 9. *)
Definition is_mask i :=
  match i with
  | Cmov c src dst => has F (SafeUnless c dst) && forallb safe (registers_of src)
  | _ => false
  end.

(* Rules 3 and 4. *)
Definition stays_safe i r :=
  if keeps i r then safe r
  else negb (is_source i) && forallb safe (inputs i) || is_mask i.

Definition is_cmov_on c i :=
  match i with Cmov c' _ _ => same_cond c c' | _ => false end.

(* The fact holds after I, if the prediction is left aside. *)
Definition flows i f :=
  match f with
  | Safe r => stays_safe i r
  | SafeTest _ => stays_safe i FLAGS
  | SafeUnless c r =>
      stays_safe i FLAGS && stays_safe i r
      || has F f && keeps i FLAGS && (keeps i r || is_cmov_on c i)
  | _ => false
  end.

(** * Predictions *)

(* The poison is public, so the frame pointer stays so behind a mask. *)
Definition public r :=
  among r (public_registers L) || has F (Public r) || knows (real_signs F) (Is r 0).

(* What is built from constants and %rsp alone is public: the frame pointer,
   for one. *)
Definition stays_public i r :=
  if keeps i r then public r else negb (loads i) && forallb public (inputs i).

Definition is_wrong_when c i t :=
  match i with
  | Branch c' target => same_cond c (wrong_condition c' target t)
  | _ => false
  end.

(* Rules 7 to 9: what a wrong edge to T leaves standing. *)
Definition spared i t f :=
  match f with
  | Safe r => stays_public i r
  | SafeTest _ => stays_public i FLAGS
  | SafeUnless c r =>
      stays_public i FLAGS && stays_public i r
      || is_wrong_when c i t
  | _ => false
  end.

(** * Poison *)

Definition current r := has F (Current r).

Definition faults_when_poisoned a :=
  forallb current (map fst (terms a)) && faults L (locate a (fun _ => -1)).

(* P5, and the jump of a check, which goes one way on every wrong path. *)
Definition poisons l i t f :=
  match f with
  | Safe r =>
      ((r == R11) || negb (keeps i r)) && betrays L P F l i t [Is r (-1)]
      || match i with
         | Or src dst => (r == FLAGS) && (current src || current dst)
         | Load a dst => (r == dst) && faults_when_poisoned a
         | _ => false
         end
  | SafeTest c =>
      betrays L P F l i t [Holds c] || betrays L P F l i t [Holds (negate c)]
      || match i with Or src dst => current src || current dst | _ => false end
  | _ => false
  end.

(** * All together *)

Definition gives_safety l i t f :=
  flows i f && (negb (may_be_wrong P l i t) || spared i t f)
  (* Rule 2. *)
  || (is_barrier i || has F Fenced) && betrays L P F l i t []
  || negb (forges L) && poisons l i t f.

Definition gives (l : label) i (t : label) f :=
  match f with
  | Safe _ | SafeTest _ | SafeUnless _ _ => gives_safety l i t f
  | Public r =>
      runs_past P l i t || stays_public i r || is_return i && among r (callee_saved P)
  | Really a => runs_past P l i t || knows (signs_if_right L P F l i t) a
  | Betrayed signs => betrays L P F l i t signs
  | Touched =>
      match i with Touch => true | Fence => has F f | _ => false end
  | NotCalledFrom site =>
      if runs_past P l i t then has F f
      else if is_call i then negb (site =? S l)%nat
      else if is_return i then negb (steers_returns L)
      else has F f
  | Astray => runs_past P l i t
  | Unreached => false
  end.

(* A return gives two kinds of fact on the word of its call.  So the call
   vouches for them at its return site. *)
Definition vouches f :=
  match f with
  | Public r => negb (among r (callee_saved P)) || public r
  | NotCalledFrom _ => has F f
  | _ => true
  end.

(* A return that is not steered goes back to a caller of its own function, and
   the facts that it gives there are the function's summary: rule 6. *)
Definition is_feasible i t :=
  negb (is_return i && negb (steers_returns L) && has F (NotCalledFrom t))
  && negb (is_barrier i && has F Astray).

Definition edges l i := filter (is_feasible i) (targets P l i).
Definition overrun l i := if runs_on L && runs_past P l i (S l) then [S l] else [].
Definition successors l i := edges l i ++ overrun l i.

End Rules.

(* Rule 1, and P6 of the caller, which leaves no wrong path with the entry's own
   address in %r11.  A function that is not exported may count on what all its
   calls give. *)
Definition holds_at_entry (l : label) f :=
  match f with
  | Safe r => r == RSP
  | Betrayed signs => suffices [IsNot R11 (Z.of_nat l)] signs
  | NotCalledFrom _ => true
  | _ => false
  end.
