(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* What the checker can know before an instruction.  The manual's set U is the
   registers that are not Safe. *)

From Seses Require Export Security.

(* Something that a state may show. *)
Inductive sign :=
| Is (r : reg) (w : word)
| IsNot (r : reg) (w : word)
| ZeroOrOnes (r : reg)
| Copies (r original : reg)
(* R is what the slot at (%rsp) holds. *)
| CopiesSlot (r : reg)
| SlotIsOnes
| Holds (c : cond)
(* The flags are those of a test of R. *)
| Tested (r : reg)
(* R is all ones if C holds, and 0 if not. *)
| Decides (c : cond) (r : reg)
(* One of the two is 0, and the other is all ones. *)
| Opposed (r other : reg)
| BehindBarrier.

Inductive fact :=
(* On the right path R has its ordinary value.  On a wrong one it has a value
   that depends on no secret. *)
| Safe (r : reg)
(* The same of whether C holds. *)
| SafeTest (c : cond)
(* Whether C holds is safe, and so is R unless it does.  A mask can mend it. *)
| SafeUnless (c : cond) (r : reg)
(* The ordinary value of R follows from the ordinary trace. *)
| Public (r : reg)
(* If the run is not transient, the sign shows. *)
| Really (a : sign)
(* If it is, one of the signs shows. *)
| Betrayed (signs : list sign)
| Touched
(* The innermost open call does not return to this site. *)
| NotCalledFrom (site : label)
(* Only a transient run gets here; and none does. *)
| Astray
| Unreached.

(* No sign is left, so the run is not transient. *)
Notation Fenced := (Betrayed []).
(* The manual's "P is current", and what P8 asks. *)
Notation Current r := (Betrayed [Is r (-1)]).
Notation Harmless := (Really (Is R11 0)).

Definition cond_eq_dec (a b : cond) : {a = b} + {a <> b}.
Proof. decide equality; [apply bool_dec | apply Nat.eq_dec]. Defined.

Definition sign_eq_dec (a b : sign) : {a = b} + {a <> b}.
Proof. decide equality; auto using reg_eq_dec, cond_eq_dec, Z.eq_dec. Defined.

Definition fact_eq_dec (a b : fact) : {a = b} + {a <> b}.
Proof.
  decide equality;
    auto using reg_eq_dec, cond_eq_dec, Nat.eq_dec, sign_eq_dec,
      (list_eq_dec sign_eq_dec).
Defined.

Definition same_cond a b := if cond_eq_dec a b then true else false.
Definition same_sign a b := if sign_eq_dec a b then true else false.
Definition has F f := if in_dec fact_eq_dec f F then true else false.
