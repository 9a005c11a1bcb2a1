(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Finds facts for the checker to verify, so nothing here has to be right.  Each
   label starts out unreached, and each edge to it weakens its facts. *)

From Seses Require Export Checker.

(** * The facts that are worth trying *)

Definition usual_facts L P :=
  let used := flat_map (fun l => inputs (code P l) ++ sensitive L (code P l)) (labels P) in
  let of_use := filter (fun r => among r (RSP :: FLAGS :: used)) in
  [Fenced; Touched; Astray] ++ map Safe (of_use registers)
  ++ (if hides_registers L then map Public (of_use (FLAGS :: general_registers)) else [])
  ++ (if steers_returns L then [] else map NotCalledFrom (return_sites P)).

Fixpoint awaiting_masks (most : nat) P (l : label) :=
  match most, fetch P l with
  | S most, Some (Cmov c _ r) => SafeUnless c r :: awaiting_masks most P (S l)
  | _, _ => []
  end.

Definition is_condition a := match a with Holds _ => true | _ => false end.

(* Between a jump and its update, a wrong path has all ones in %r11, or else
   meets the condition of some update that is yet to come. *)
Definition awaiting_update F i t :=
  let still_open signs :=
    match i with
    | Branch c target => nodup sign_eq_dec (Holds (wrong_condition c target t) :: signs)
    | Cmov c _ R11 => remove sign_eq_dec (Holds c) signs
    | _ => signs
    end in
  flat_map (fun f => match f with
                     | Betrayed signs =>
                         [Betrayed (Is R11 (-1) :: still_open (filter is_condition signs))]
                     | _ => []
                     end) F.

Definition untagged (t : label) := Betrayed [IsNot R11 (Z.of_nat t)].

(* A wrong edge that no run can take shows every sign, so also 0 in %r11 beside
   all ones.  A copy takes only one of the two, and 0 would betray nothing. *)
Definition is_telling a := negb (same_sign a (Is R11 0)).

Definition poison_facts L P F l i t :=
  [Current R11; Harmless; Really (ZeroOrOnes R11)]
  ++ (if opens_check P t then [untagged t] else [])
  ++ map Really (signs_if_right L P F l i t)
  ++ map (fun a => Betrayed [a])
       (filter is_telling
          ((if may_be_wrong P l i t then signs_if_wrong L P F i t else [])
           ++ signs_after (wrong_signs F) i))
  ++ awaiting_update F i t.

Definition entails F f :=
  has F Unreached || has F f
  || match f with
     | Really a => has F Astray || knows (real_signs F) a
     | Betrayed signs =>
         existsb (fun g => match g with
                           | Betrayed before => forallb (fun a => suffices [a] signs) before
                           | _ => false
                           end) F
     | _ => false
     end.

(** * The search *)

Fixpoint insert (l : label) sorted :=
  match sorted with
  | [] => [l]
  | first :: rest =>
      if (l <? first)%nat then l :: sorted
      else if (l =? first)%nat then sorted else first :: insert l rest
  end.

(* The facts are kept in a list within Coq, and in an array outside. *)
Section Search.
Context {Store : Type} (get : Store -> annotation).
Variables (set : Store -> label -> list fact -> Store).
Variables (R : rules) (L : level) (P : program) (usual : list fact).

Definition proposals F l i t :=
  usual ++ rule_demands R (code P t) ++ awaiting_masks 16 P t
  ++ if forges L then [] else poison_facts L P F l i t.

(* The facts so far, and the labels whose edges are yet to be followed. *)
Definition search := (Store * list label)%type.

(* Keeps at T what BOUND allows of the facts there, and of those among the
   proposed ones that they entail.  A call has to vouch anew for its site. *)
Definition weaken (proposed : unit -> list fact) bound t '((A, pending) : search) :=
  let F := get A t in
  if forallb bound F then (A, pending)
  else
    let add f G := if entails F f && bound f && negb (has G f) then f :: G else G in
    let pending :=
      if has F Unreached && is_call (code P (pred t)) then insert (pred t) pending
      else pending in
    (set A t (fold_right add (filter bound F) (proposed tt)), insert t pending).

Definition visit l (so_far : search) :=
  let F := get (fst so_far) l in
  match fetch P l, has F Unreached with
  | Some i, false =>
      fold_right (fun t => weaken (fun _ => proposals F l i t) (rule_gives R F l i t) t)
        (if is_call i then weaken (fun _ => []) (vouches L P F) (S l) so_far else so_far)
        (filter (is_code P) (successors L P F l i))
  | _, _ => so_far
  end.

(* Up to 2 ^ FUEL visits. *)
Fixpoint settle (fuel : nat) (so_far : search) :=
  match so_far, fuel with
  | (_, []), _ => so_far
  | (A, l :: pending), O => visit l (A, pending)
  | _, S fuel => settle fuel (settle fuel so_far)
  end.

Definition enter l :=
  weaken (fun _ => if forges L then usual else untagged l :: usual) (holds_at_entry l) l.

Definition solve (start : search) :=
  get (fst (settle 30 (fold_right enter start (entries P)))).

End Search.

Fixpoint replace (A : list (list fact)) (l : label) (F : list fact) :=
  match A, l with
  | _ :: A, O => F :: A
  | G :: A, S l => G :: replace A l F
  | [], _ => []
  end.

(* TRIED are facts to try everywhere, besides the usual ones. *)
Definition accepts_under R tried L P :=
  verify R L P
    (solve (fun A l => nth l A []) replace R L P (tried ++ usual_facts L P)
       (repeat [Unreached] (size P), [])).

Definition accepts L P := accepts_under (manual L P) [] L P.
