(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* The rules for telling a wrong path from the right one: the barrier, and P1 to
   P3, P6 and P8 of the poison levels.  No sequence is matched as a whole.  Each
   instruction turns the signs K that show before it into those that show after
   it. *)

From Seses Require Export Facts.

Definition keeps i r := negb (among r (results i)).
Definition when (b : bool) (signs : list sign) := if b then signs else [].

(** * What signs tell *)

Definition implies a b :=
  same_sign a b
  || match a, b with
     | Is r w, IsNot r' w' => (r == r') && negb (w =? w')
     | Is r w, ZeroOrOnes r' => (r == r') && ((w =? 0) || (w =? -1))
     | Is r w, Holds c => (r == FLAGS) && holds_of c w
     | ZeroOrOnes r, IsNot r' w => (r == r') && (0 <? w)
     | Opposed r _, ZeroOrOnes r' => r == r'
     | _, _ => false
     end.

Definition knows K a := existsb (fun b => implies b a) K.

(* If all of K show, one of WANTED does. *)
Definition suffices K wanted := existsb (knows K) wanted.

Fixpoint value K r : option word :=
  match K with
  | [] => None
  | Is r' w :: K => if r' == r then Some w else value K r
  | _ :: K => value K r
  end.

Fixpoint values K rs : option (list word) :=
  match rs with
  | [] => Some []
  | r :: rs => match value K r, values K rs with
               | Some w, Some ws => Some (w :: ws)
               | _, _ => None
               end
  end.

Definition value_of K o := match o with Const w => Some w | Reg r => value K r end.

Definition given {X} (known : option X) (signs : X -> list sign) :=
  match known with Some x => signs x | None => [] end.

(* What the outcome of a test says of the register. *)
Definition tells K a :=
  match a with
  | Tested r =>
      when (knows K (Holds equal)) [Is r 0]
      ++ when (knows K (Holds (negate equal)) && knows K (ZeroOrOnes r)) [Is r (-1)]
  | Opposed r other =>
      when (knows K (Tested r))
        (when (knows K (Holds equal)) [Is other (-1)]
         ++ when (knows K (Holds (negate equal))) [Is other 0])
  | _ => []
  end.

Definition deduce K := K ++ flat_map (tells K) K.

(** * One instruction *)

Definition is_slot a :=
  match a with At [(RSP, 1)] 0 => true | _ => false end.

Definition leaves_register K i r :=
  keeps i r || match i with Cmov c _ _ => knows K (Holds (negate c)) | _ => false end.

Definition leaves_slot i :=
  keeps i RSP && match i with Store _ _ => false | _ => true end.

Definition keeps_sign K i a :=
  let leaves := leaves_register K i in
  match a with
  | Is r _ | IsNot r _ | ZeroOrOnes r => leaves r
  | Copies r other | Opposed r other => leaves r && leaves other
  | CopiesSlot r => leaves r && leaves_slot i
  | SlotIsOnes => leaves_slot i
  | Holds _ => leaves FLAGS
  | Tested r | Decides _ r => leaves r && leaves FLAGS
  | BehindBarrier => false
  end.

Definition is_general r := negb (r == FLAGS) && negb (r == RSP).

(* The second move of a fork, into DST, finds the first among the signs. *)
Definition opposes c dst a :=
  match a with
  | Decides c' r => when (same_cond c' (negate c) && negb (r == dst)) [Opposed dst r]
  | _ => []
  end.

(* The signs that I makes. *)
Definition makes K i : list sign :=
  match i with
  | Op Exact inputs rs f =>
      given (values K inputs) (fun ws => map (fun r => Is r (f ws r)) rs)
  | Put w dst => [Is dst w]
  | Lea offset src dst => given (value K src) (fun w => [Is dst (w + offset)])
  | Cmov c src dst =>
      given (value_of K src)
        (fun w => when (knows K (Holds c) || knows K (Is dst w)) [Is dst w]
                  ++ when ((w =? -1) && knows K (Is dst 0) && is_general dst
                           && negb (knows K (Holds (negate c))))
                       (Decides c dst :: flat_map (opposes c dst) K))
  | Load a dst => when (is_slot a && is_general dst) [CopiesSlot dst]
  | Store src a =>
      when (is_slot a)
        (when (knows K (Is src (-1))) [SlotIsOnes]
         ++ when (knows K (CopiesSlot src)) [CopiesSlot src])
  | Or src dst =>
      when (is_general dst)
        (when (knows K (Is src (-1)) || knows K (Is dst (-1))) [Is dst (-1)]
         ++ when (knows K (Is dst 0))
              (when (keeps i src) [Copies dst src]
               ++ given (value K src) (fun w => [Is dst w])
               ++ when (knows K (CopiesSlot src)) [CopiesSlot dst]))
  | Sub src dst =>
      when (is_general dst)
        (Tested dst
         :: given (value K src)
              (fun w => when (knows K (IsNot dst w)) [Holds (negate equal)]
                        ++ when (knows K (Is dst w)) [Holds equal]))
  | Test r => when (is_general r) [Tested r]
  | _ => []
  end.

Definition signs_after K i := filter (keeps_sign K i) K ++ makes K i.

(** * One edge, from instruction I at L to T *)

Definition wrong_condition c (target t : label) :=
  if (t =? target)%nat then negate c else c.

Definition real_signs F :=
  flat_map (fun f => match f with Really a => [a] | _ => [] end) F.

Definition wrong_signs F :=
  flat_map (fun f => match f with Betrayed [a] => [a] | _ => [] end) F.

(* The indices at which a table has T. *)
Definition indices (t : label) (cases : list (word * label)) :=
  map fst (filter (fun case => (snd case =? t)%nat) cases).

Section Edge.
Variables (L : level) (P : program) (F : list fact) (l : label) (i : instr) (t : label).

Definition may_be_wrong := is_predicted i || runs_past P l i t.

(* The signs of a run that stays on the right path. *)
Definition signs_if_right :=
  let K := real_signs F in
  deduce
    (match i with
     | Branch c target =>
         when (negb (target =? S l)%nat) [Holds (negate (wrong_condition c target t))]
     | Switch _ cases => match indices t cases with [w] => [Is R11 w] | _ => [] end
     | _ => []
     end
     ++ when (barrier_serves L
              && (is_barrier i
                  || knows K BehindBarrier && negb (is_predicted i || is_call i))
              && negb (is_entry P t)) [BehindBarrier]
     ++ signs_after K i).

(* P6, of a return or indirect branch.  A direct call has a constant for its
   tag, and that needs no rule of its own. *)
Definition is_tagged K :=
  match i with
  | JumpVia r _ _ | CallVia r => (r == R11) || knows K (Copies R11 r)
  | Ret => knows K (CopiesSlot R11)
  | _ => false
  end
  || knows K BehindBarrier && counts_on_barrier L P i t.

(* The signs of a run that leaves the right path here. *)
Definition signs_if_wrong :=
  let K := real_signs F in
  deduce
    (match i with
     | Branch c target => [Holds (wrong_condition c target t)]
     | Switch _ cases =>
         flat_map (fun w => when (case_for w cases =? Z.of_nat t) [IsNot R11 w])
           (indices t cases)
     | _ => []
     end
     ++ when (is_tagged K) [IsNot R11 (Z.of_nat t)]
     ++ signs_after K i).

(* The signs of a run that was transient already, and showed A. *)
Definition signs_if_showing a := signs_after (a :: wrong_signs F) i.

Definition leads_to signs f :=
  match f with
  | Betrayed before => forallb (fun a => suffices (signs_if_showing a) signs) before
  | _ => false
  end.

(* One of SIGNS shows after I in each transient run: one that was transient
   already, and one that becomes so here.  A forgery leaves no sign. *)
Definition betrays signs :=
  negb (forges L && may_fault i)
  && (negb may_be_wrong || suffices signs_if_wrong signs)
  && (is_barrier i || suffices (signs_after (wrong_signs F) i) signs
      || existsb (leads_to signs) F).

End Edge.
