(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Short names for the x86 instructions and sequences of the witnesses.  As in
   AT&T syntax, the destination comes last. *)

From Seses Require Export Solver Sequences.

(* A trap ends the code.  FUNCTIONS are those whose address is held. *)
Definition with_pointers_to functions (code : list instr) :=
  {| size := S (length code); code l := nth l code Trap; entries := [O];
     held := functions; callee_saved := [RBX; RBP] |}.

Definition from_start := with_pointers_to [].

(* Compiled code faces all that the adversary can do.  A witness that needs less
   is shorter, since it has no traps. *)
(*                                      cfi   runs on  times  ends   barrier r11 *)
Definition compiled     := Build_options true  true     true   true   false   true.
Definition assembled    := Build_options true  true     true   true   true    true.
Definition freestanding := Build_options true  true     true   false  false   true.
Definition mild         := Build_options true  false    false  true   false   true.
Definition cfi_off      := Build_options false false    false  true   false   true.

Definition via r := At [(r, 1)] 0.
Definition indexed base index := At [(base, 1); (index, 8)] 0.
Definition above r offset := At [(r, 1)] offset.

Definition stop := Trap.
Definition nop := Op Exact [] [] (fun _ _ => 0).

Definition sum := fold_right Z.add 0.
Definition difference ws := nth 1 ws 0 - nth 0 ws 0.

Definition mov := Lea 0.
Definition add src dst :=
  Op Integer [src; dst] [dst; FLAGS] (fun ws => with_flags (sum ws)).
Definition addi w dst :=
  Op Integer [dst] [dst; FLAGS] (fun ws => with_flags (w + sum ws)).
Definition cmp a b := Op Integer [a; b] [FLAGS] (fun ws _ => flags_of (difference ws)).
Definition cmpi w r := Op Exact [r] [FLAGS] (fun ws _ => flags_of (sum ws - w)).
Definition movq src dst := Op Integer [src] [dst] (fun ws _ => sum ws).
Definition paddq src dst := Op Integer [src; dst] [dst] (fun ws _ => sum ws).
Definition addsd src dst := Op Float [src; dst] [dst] (fun ws _ => sum ws).
Definition div r := Op Division [RAX; r] [RAX] (fun ws _ => nth 0 ws 0 / nth 1 ws 0).

Definition divsd src dst := Op SlowFloat [src; dst] [dst] (fun ws _ => sum ws).
Definition pext src dst := Op SlowInteger [src; dst] [dst] (fun ws _ => sum ws).
Definition set c dst :=
  Op Integer [FLAGS; dst] [dst] (fun ws _ => Z.b2z (holds_of c (nth 0 ws 0))).

(* A load that is there for its address alone. *)
Definition transmit r := Load (via r) TMP.

Definition mask c := Cmov c (Reg RSP).
Definition fenced_return := [Touch; Fence; Ret].

(* The poison register is %r11. *)
Definition update c := Cmov c (Const (-1)) R11.
Definition poison := Or R11.
Definition address_of (l : label) := Put (Z.of_nat l).

(* Seven steps, and six with the ones in memory. *)
Definition check (own : label) :=
  [address_of own RCX; all_ones R10] ++ rest_of_check (2 + own) RCX (Reg R10).
Definition check_by_constant (own : label) :=
  address_of own RCX :: rest_of_check (1 + own) RCX (Const (-1)).

Definition index_check w := [Put w TMP; Sub TMP R11; update (negate equal)].

(* Five steps.  What falls through must then move COPY into %r11. *)
Definition fork c copy (taken : label) :=
  [mov R11 copy; Cmov c (Const (-1)) copy; update (negate c); Test R11; Branch equal taken].

Definition tag r := Or r R11.
Definition tagged_call f := [address_of f RCX; tag RCX; Call f].
Definition tagged_return := [Load (via RSP) TMP; tag TMP; Store R11 (via RSP); Ret].

(* The shortest way to a P that is current, and 0. *)
Definition fresh_poison := [Fence; zero R11].

(* Loads the secret and transmits it, with a mask between. *)
Definition masked_use := [Put 300000 RAX; Load (via RAX) RAX; poison RAX; transmit RAX].
