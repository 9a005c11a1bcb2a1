(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* The instructions of the machine, and what can be read off one without
   running it. *)

From Coq Require Export Bool List ZArith.
Export ListNotations.

(* A word is an integer, so -1 is all ones.  A label is the index of an
   instruction, and also its address. *)
Definition word := Z.
Definition label := nat.
Bind Scope Z_scope with word.
Bind Scope nat_scope with label.

(* TMP holds the memory operand of an x86 instruction that takes two steps
   here, such as "add (%rdi), %rax". *)
Inductive reg :=
| RAX | RCX | RDX | RBX | RSP | RBP | RSI | RDI
| R8 | R9 | R10 | R11 | R12 | R13 | R14 | R15
| XMM0 | XMM1 | XMM2 | XMM3 | XMM4 | XMM5 | XMM6 | XMM7
| XMM8 | XMM9 | XMM10 | XMM11 | XMM12 | XMM13 | XMM14 | XMM15
| X87 | FLAGS | TMP.

Definition general_registers :=
  [RAX; RCX; RDX; RBX; RSP; RBP; RSI; RDI; R8; R9; R10; R11; R12; R13; R14; R15].

Definition vector_registers :=
  [XMM0; XMM1; XMM2; XMM3; XMM4; XMM5; XMM6; XMM7;
   XMM8; XMM9; XMM10; XMM11; XMM12; XMM13; XMM14; XMM15].

Definition registers := general_registers ++ vector_registers ++ [X87; FLAGS; TMP].

Scheme Equality for reg.
Infix "==" := reg_beq (at level 70).
Definition among (r : reg) := existsb (reg_beq r).

(* A condition asks whether one bit of FLAGS has a given value. *)
Record cond := Flag { bit : nat; is_set : bool }.

Definition negate c := Flag (bit c) (negb (is_set c)).
Definition equal := Flag 0 true.
Definition less := Flag 1 true.

(* A constant is an immediate, an address formed from %rip, or the read-only
   word of all ones that the poison levels use. *)
Inductive operand := Reg (r : reg) | Const (w : word).

(* The sum of some scaled registers and a displacement. *)
Record address := At { terms : list (reg * Z); displacement : Z }.

Inductive arithmetic :=
| Integer | Float | Division
| Exact                                     (* Integer, and known to the checker. *)
| SlowInteger                               (* pdep, pext *)
| SlowFloat.                                (* division, square root *)

Inductive instr :=
(* Any computation at all: F gives each result from the inputs.  The checker
   looks at F only if the kind is Exact. *)
| Op (kind : arithmetic) (inputs results : list reg)
     (f : list word -> reg -> word)
| Put (w : word) (dst : reg)
| Lea (offset : Z) (src dst : reg)
| Cmov (c : cond) (src : operand) (dst : reg)
| Load (a : address) (dst : reg)
| Store (src : reg) (a : address)
| Fence
| Trap                                      (* int3, ud2 *)
| Touch                                     (* shl $0, (%rsp) *)
| Jump (target : label)
| Branch (c : cond) (target : label)
(* It goes to one of the labels, or if it may be a tail call to a function. *)
| JumpVia (r : reg) (labels : list label) (may_leave : bool)
(* A jump through a table, whose index is in %r11.  R holds what was loaded from
   the table.  Both are transmitted. *)
| Switch (r : reg) (cases : list (word * label))
| Call (target : label)
| CallVia (r : reg)
| Ret
(* The poison levels depend on what these compute. *)
| Or (src dst : reg)
| Sub (src dst : reg)
| Test (r : reg).

Record program := {
  size : nat;
  code : label -> instr;   (* At the labels below the size. *)
  entries : list label;    (* The exported functions, where a run may start. *)
  held : list label;       (* The other functions whose address is held. *)
  callee_saved : list reg  (* What the calling convention keeps. *)
}.

Definition fetch P (l : label) := if (l <? size P)%nat then Some (code P l) else None.
Definition labels P := seq 0 (size P).
Definition listed (l : label) := existsb (Nat.eqb l).

(** * Control flow *)

Definition is_call i :=
  match i with Call _ | CallVia _ => true | _ => false end.

Definition is_return i := match i with Ret => true | _ => false end.

Definition is_indirect i :=
  match i with JumpVia _ _ _ | Switch _ _ | CallVia _ | Ret => true | _ => false end.

Definition is_predicted i :=
  match i with Branch _ _ => true | _ => is_indirect i end.

Definition is_unconditional i :=
  match i with Jump _ | Call _ => true | _ => is_indirect i end.

Definition return_sites P := map S (filter (fun l => is_call (code P l)) (labels P)).

(* Where a pointer to a function may lead. *)
Definition pointed_at P := entries P ++ held P.

Definition is_entry P l :=
  listed l (pointed_at P)
  || existsb (fun from => match code P from with Call t => (t =? l)%nat | _ => false end)
       (labels P).

(* Where control can go from instruction I at L, by right or by prediction. *)
Definition targets P (l : label) i : list label :=
  match i with
  | Trap => []
  | Jump t | Call t => [t]
  | Branch _ t => [t; S l]
  | JumpVia _ labels may_leave => labels ++ if may_leave then pointed_at P else []
  | Switch _ cases => map snd cases
  | CallVia _ => pointed_at P
  | Ret => return_sites P
  | _ => [S l]
  end.

(* Only straight-line speculation leads from I at L to T. *)
Definition runs_past P (l : label) i (t : label) :=
  is_unconditional i && (t =? S l)%nat && negb (listed t (targets P l i)).

(* A check loads one or two constants, and then subtracts from %r11. *)
Fixpoint leads_to_sub (constants : nat) P (l : label) :=
  match fetch P l, constants with
  | Some (Sub _ R11), _ => true
  | Some (Put _ _ | Op Exact [] _ _), S fewer => leads_to_sub fewer P (S l)
  | _, _ => false
  end.

Definition opens_check := leads_to_sub 2.

(** * Data *)

Definition results i :=
  match i with
  | Op _ _ rs _ => rs
  | Put _ r | Lea _ _ r | Cmov _ _ r | Load _ r => [r]
  | Call _ | CallVia _ | Ret => [RSP]
  | Or _ r | Sub _ r => [r; FLAGS]
  | Test _ => [FLAGS]
  | _ => []
  end.

Definition loads i := match i with Load _ _ => true | _ => false end.

Definition accesses_memory i :=
  match i with Load _ _ | Store _ _ | Touch => true | _ => false end.

(* These can fault or need an assist, and execution runs on meanwhile. *)
Definition may_fault i :=
  match i with
  | Op (Float | SlowFloat | Division) _ _ _ => true
  | _ => accesses_memory i
  end.

(* A mask or a tag. *)
Definition reads_poison i :=
  match i with Or src dst => (src == R11) || (dst == R11) | _ => false end.
