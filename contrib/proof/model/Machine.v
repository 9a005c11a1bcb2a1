(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* The speculative machine: its states, one step under an adversary, and what
   that step shows. *)

From Seses Require Export Syntax Levels.
Open Scope Z_scope.

Record state := {
  pc : label;
  regs : reg -> word;
  memory : word -> word;
  (* The open calls, as the return predictor has them: each one's return site.
     The registers at the call serve only to state the calling convention. *)
  calls : list (label * (reg -> word));
  (* Nothing but barriers has run since a Touch. *)
  touched : bool;
  (* A barrier has run since the last entry, edge or call. *)
  behind_barrier : bool;
  (* A prediction was wrong or a value was forged, so nothing will retire. *)
  transient : bool
}.

(* At each step the adversary names the next instruction, and may offer a value
   to stand for the true one. *)
Record directive := Go { next : label; offer : option word }.

Definition open_sites s := map fst (calls s).

Definition holds_of c (flags : word) :=
  eqb (Z.testbit flags (Z.of_nat (bit c))) (is_set c).

Definition test c s := holds_of c (regs s FLAGS).

Definition evaluate o s := match o with Reg r => regs s r | Const w => w end.

Definition locate a (values : reg -> word) :=
  fold_right (fun '(r, scale) sum => values r * scale + sum)
    (displacement a) (terms a).

Definition flags_of w := if w =? 0 then 1 else if w <? 0 then 2 else 0.
Definition with_flags w r := if r == FLAGS then flags_of w else w.

Definition write s a w := fun a' => if a' =? a then w else memory s a'.

Definition is_some (v : option word) := if v then true else false.

(* No label is negative. *)
Fixpoint case_for (index : word) (cases : list (word * label)) : word :=
  match cases with
  | [] => -1
  | (w, t) :: rest => if w =? index then Z.of_nat t else case_for index rest
  end.

Section Machine.
Variables (L : level) (P : program).

(** * What an instruction computes *)

(* A negative address counts down from the top.  All of the word at A lies in
   the highest or the lowest 4 KiB. *)
Definition faults (a : word) := ends_fault L && (-4096 <=? a) && (a <=? 4096 - 8).

Definition read s a := if faults a then 0 else memory s a.

(* The value of result R. *)
Definition compute i s r : word :=
  match i with
  | Op _ inputs _ f => f (map (regs s) inputs) r
  | Put w _ => w
  | Lea offset src _ => regs s src + offset
  | Cmov c src dst => if test c s then evaluate src s else regs s dst
  | Load a _ => read s (locate a (regs s))
  | Call _ | CallVia _ => regs s RSP - 8
  | Ret => regs s RSP + 8
  | Or src dst => with_flags (Z.lor (regs s src) (regs s dst)) r
  | Sub src dst => with_flags (regs s dst - regs s src) r
  | Test x => flags_of (regs s x)
  | _ => 0
  end.

Definition memory_after i s :=
  match i with
  | Store src a => write s (locate a (regs s)) (regs s src)
  | Call _ | CallVia _ => write s (regs s RSP - 8) (Z.of_nat (S (pc s)))
  | _ => memory s
  end.

(* Where control goes by right. *)
Definition real_target i s : word :=
  match i with
  | Jump t | Call t => Z.of_nat t
  | Branch c t => Z.of_nat (if test c s then t else S (pc s))
  | JumpVia r _ _ | CallVia r => regs s r
  | Switch _ cases => case_for (regs s R11) cases
  | Ret => read s (regs s RSP)
  | _ => Z.of_nat (S (pc s))
  end.

Definition goes_to i s (t : label) := real_target i s =? Z.of_nat t.

(** * One step *)

(* The predictor has not noticed a call or return that the CPU runs past. *)
Definition calls_after i t s :=
  if runs_past P (pc s) i t then calls s
  else if is_call i then (S (pc s), regs s) :: calls s
  else if is_return i then tl (calls s)
  else calls s.

Definition is_barrier i := match i with Fence => true | _ => false end.

(* Runs I and goes on at T, with the results replaced if FORGED says so. *)
Definition advance i (t : label) (forged : option word) s := {|
  pc := t;
  regs r := if among r (results i)
            then match forged with Some w => w | None => compute i s r end
            else regs s r;
  memory := memory_after i s;
  calls := calls_after i t s;
  touched := match i with Touch => true | Fence => touched s | _ => false end;
  behind_barrier :=
    (is_barrier i || behind_barrier s && negb (is_predicted i || is_call i))
    && negb (is_entry P t);
  transient := transient s || is_some forged || negb (goes_to i s t)
|}.

(* A transient run ends at a barrier.  A return that the adversary cannot steer
   is predicted to go back to its call. *)
Definition can_pass i s (t : label) :=
  match i with
  | Fence => negb (transient s)
  | Ret => steers_returns L || listed t (firstn 1 (open_sites s))
  | _ => true
  end.

(* To run past an instruction is never the right way. *)
Definition can_go i s t :=
  if runs_past P (pc s) i t
  then runs_on L && (transient s || negb (goes_to i s t))
  else listed t (targets P (pc s) i) && can_pass i s t.

Definition forgery i d := if forges L && may_fault i then offer d else None.

Definition step i d s :=
  if can_go i s (next d) then Some (advance i (next d) (forgery i d) s) else None.

(** * What a step shows *)

Definition shows_inputs kind :=
  match kind with
  | Division => true
  | SlowInteger | SlowFloat => times_arithmetic L
  | Integer | Exact | Float => false
  end.

(* Whole addresses, conditions, targets, and the inputs of slow arithmetic. *)
Definition exposed i s : list word :=
  match i with
  | Op kind inputs _ _ => if shows_inputs kind then map (regs s) inputs else []
  | Load a _ | Store _ a => [locate a (regs s)]
  | Branch c _ => [Z.b2z (test c s)]
  | JumpVia r _ _ => [regs s r]
  | Switch r _ => [regs s r; regs s R11]
  | CallVia r => [regs s r; regs s RSP]
  | Touch | Call _ | Ret => [regs s RSP]
  | _ => []
  end.

(* A return loads its target and transmits it in one go.  Only a Touch ahead of
   it keeps that load from being forged. *)
Definition exposed_return i d s : list word :=
  let forged := if forges L && negb (touched s) then offer d else None in
  match i, cfi L, forged with
  | Ret, true, Some w => [w]
  | Ret, true, None => [real_target Ret s]
  | _, _, _ => []
  end.

Definition observe i d s := (pc s, exposed i s, exposed_return i d s).

End Machine.
