(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* The checker accepts code of the kinds that the manual shows, so the theorems
   are about something.  A comment gives the label of the line that it opens. *)

From Seses Require Import Leak.
Open Scope nat_scope.

Ltac by_running := vm_compute; repeat split.

(** * The fence levels *)

(* The manual's counted loop, which has no fence inside. *)
Definition counted_loop := from_start (
  [Fence; Jump 5; Trap;
   (* 3 *) mask equal RDI; mask equal RSI;
   (* 5 *) Load (via RDI) TMP; add TMP RAX; addi 8 RDI; cmp RSI RDI;
           Branch (negate equal) 3; Fence] ++ fenced_return).

Example masks_meet_flow :
  accepts (flow compiled) counted_loop = true
  /\ accepts (full compiled) counted_loop = false.
Proof. by_running. Qed.

(* if (x < n) t[a[x]], with a fence behind each load and none on the edge. *)
Definition bounds_check := from_start (
  [Fence; cmp RSI RDI; Branch (negate less) 6;
   Load (indexed RDX RDI) RAX; Fence; Load (indexed RCX RAX) RAX]
  ++ (* 6 *) fenced_return).

Example fenced_loads_meet_lvi :
  accepts (lvi compiled) bounds_check = true
  /\ accepts (flow compiled) bounds_check = false.
Proof. by_running. Qed.

Example fences_everywhere_meet_full :
  accepts (full compiled) (from_start (
    [cmp RSI RDI; Fence; Branch (negate less) 7;
     Fence; Load (indexed RDX RDI) RAX; Fence; Store RAX (via RCX)]
    ++ (* 7 *) fenced_return)) = true.
Proof. by_running. Qed.

(* A frame pointer stays safe across an edge, after a call too. *)
Example frame_pointer :
  accepts (flow compiled) (from_start (
    [mov RSP RBP; Call 6; Fence; Branch equal 5; Load (above RBP (-8)) RAX;
     (* 5 *) stop;
     (* 6 *) Store RBP (above RSP (-8)); Load (above RSP (-8)) RBP]
    ++ fenced_return)) = true.
Proof. by_running. Qed.

(* Each call has its own callee's summary: the first returns with a fence, and
   the second leaves only %rax unsafe. *)
Example summaries :
  accepts (lvi cfi_off) (from_start (
    [Call 5; transmit RAX; Call 8; transmit RDI; stop]
    ++ (* 5 *) fenced_return ++ (* 8 *) [Load (via RDI) RAX; Ret])) = true.
Proof. by_running. Qed.

(* A barrier stops what runs past a jump, as a trap does. *)
Example barrier_behind_a_jump :
  accepts (flow compiled) (from_start (
    [Put 70000 RBX; Fence; Branch equal 5; Load (via RSP) RBX; Jump 8;
     (* 5 *) Fence; Branch less 8; transmit RBX])) = true.
Proof. by_running. Qed.

(** * The loosenings *)

(* A table's address and a counter are built from constants. *)
Example constants_cross_edges :
  accepts (flow compiled) (from_start (
    [Put 70000 RBX; Put 0 RCX;
     (* 2 *) Load (indexed RBX RCX) TMP; add TMP RAX; addi 1 RCX; cmpi 16 RCX;
     Branch less 2] ++ fenced_return)) = true.
Proof. by_running. Qed.

Example indirect_call_of_safe_target :
  accepts (flow compiled) (with_pointers_to [4] (
    [Fence; Load (via RSI) RDI; CallVia RAX; stop;
     (* 4 *) Fence; transmit RDI] ++ fenced_return)) = true.
Proof. by_running. Qed.

Example local_function_counts_on_callers :
  accepts (flow compiled) (from_start (
    [Fence; Call 5; Fence; Call 5; stop; (* 5 *) transmit RDI] ++ fenced_return))
  = true.
Proof. by_running. Qed.

Example integer_vectors_are_no_source :
  accepts (flow compiled)
    (from_start [Fence; paddq XMM1 XMM0; movq XMM0 RAX; transmit RAX]) = true.
Proof. by_running. Qed.

(** * The poison levels: within a function *)

Definition poisoned_bounds_check := from_start (
  check 0 ++
  (* 7 *) [poison RDI; poison RSI; poison RDX; cmp RSI RDI; Branch less 15;
           update less; Jump 19; Trap;
           (* 15 *) update (negate less); Load (indexed RDX RDI) RAX; poison RAX;
           Load (indexed RDX RAX) RAX]
  ++ (* 19 *) tagged_return).

Example poisoned_loads_meet_slh :
  accepts (slh compiled) poisoned_bounds_check = true
  /\ accepts (slh freestanding) poisoned_bounds_check = true
  /\ accepts (slh_strong compiled) poisoned_bounds_check = false
  /\ accepts (lvi compiled) poisoned_bounds_check = false.
Proof. by_running. Qed.

(* One mask serves a chain of two loads, if the first is sure to fault. *)
Definition chain offset := from_start (
  fresh_poison ++
  [Branch less 7; update less; poison RDI; Load (above RDI offset) RAX; transmit RAX]).

Example masked_address :
  map (fun offset => accepts (slh_strong compiled) (chain offset))
    [-4096; -4095; 16; 4089; 4090]%Z = [false; true; true; true; false]
  /\ accepts (slh_strong freestanding) (chain 16) = false.
Proof. by_running. Qed.

(* Two jumps on the same flags, and then an update for each. *)
Example two_jumps :
  accepts (slh_strong compiled) (from_start (
    fresh_poison ++ [Branch less 10; Branch equal 10; update less; update equal]
    ++ masked_use)) = true.
Proof. by_running. Qed.

(* What falls into a loop makes the update's condition false, and slides through.
   It is false on the real path because P is 0 there. *)
Example slide :
  accepts (slh_strong compiled) (from_start (
    fresh_poison ++ [cmpi 1 R11; (* 3 *) update (negate less)] ++ masked_use
    ++ [poison RCX; cmpi 9 RCX; Branch less 3])) = true.
Proof. by_running. Qed.

(* A jump on a value that has no mask.  Each edge goes on to use the poison. *)
Definition forking ending := from_start (
  fresh_poison ++ [Load (via RDI) TMP; cmp TMP RAX] ++ fork less RCX 15 ++ [ending]
  ++ masked_use ++ [stop] ++ (* 15 *) masked_use).

Example forked_poison :
  accepts (slh_strong compiled) (forking (mov RCX R11)) = true
  /\ accepts (slh_strong compiled) (forking (zero R11)) = false.
Proof. by_running. Qed.

(* The short check of a local function whose one caller has just had a fence. *)
Example fork_behind_sure_check :
  accepts (slh compiled) (from_start (
    fresh_poison ++ [Test R11; Branch equal 6] ++ fresh_poison
    ++ (* 6 *) [Load (via RDI) TMP; cmp TMP RAX] ++ fork less RCX 19 ++ [mov RCX R11]
    ++ masked_use ++ [stop] ++ (* 19 *) masked_use)) = true.
Proof. by_running. Qed.

(* Behind a check, its flags tell a wrong path as well as the poison does. *)
Example mask_within_check :
  map (fun c => accepts (slh_strong compiled)
                  (from_start (check 0 ++ [Cmov c (Reg R10) RDI; transmit RDI])))
    [negate equal; less] = [true; false].
Proof. by_running. Qed.

(* A comparison's load goes through a register, to be masked. *)
Example unfolded_comparison :
  accepts (slh_strong compiled) (from_start (
    fresh_poison ++ [Load (via RDI) RCX; poison RCX; cmp RCX RAX; Branch less 11;
                     update less] ++ masked_use)) = true.
Proof. by_running. Qed.

(** * The poison levels: handing over *)

Definition meets_slh_strong functions code :=
  accepts (slh_strong compiled) (with_pointers_to functions code) = true.

(* Labels 0 to 11: P is current, and a wrong path may get here. *)
Definition behind_an_edge :=
  check 0 ++ [poison RAX; Branch less 10; stop; (* 10 *) update (negate less); poison RAX].

(* Sixteen labels. *)
Definition going_on own := check own ++ masked_use ++ tagged_return ++ [Trap].

Example direct_call :
  meets_slh_strong [] (behind_an_edge ++ tagged_call 31 ++ going_on 15 ++ going_on 31).
Proof. by_running. Qed.

Definition masked_call :=
  behind_an_edge ++ [tag RAX; (* 13 *) CallVia RAX] ++ going_on 14 ++ going_on 30.

Example indirect_call : meets_slh_strong [30] masked_call.
Proof. by_running. Qed.

(* On a wrong path the target is all ones, and the CPU goes where it predicts. *)
Example masked_call_goes_on :
  let L := slh_strong compiled in
  let P := with_pointers_to [30] masked_call in
  let path := path_with 50 L P [(8, 10); (13, 30); (33, 36)] (start L one) in
  let seen := trace L P (along path [] one) (start L one) in
  In (13, [-1; 1000000]%Z, []) seen /\ In (40, [-1]%Z, []) seen.
Proof. vm_compute. tauto. Qed.

Example indirect_tail_call :
  meets_slh_strong [15] (behind_an_edge ++ [tag RAX; JumpVia RAX [] true; Trap] ++ going_on 15).
Proof. by_running. Qed.

Example table_jump :
  meets_slh_strong [] (behind_an_edge ++ [tag RAX; JumpVia RAX [15; 31] false; Trap]
                       ++ going_on 15 ++ going_on 31).
Proof. by_running. Qed.

(* The second case must check the index that leads to it. *)
Definition switching second :=
  behind_an_edge ++ [tag RCX; Switch RAX [(0%Z, 15); (1%Z, 23)]; Trap]
  ++ (* 15 *) index_check 0 ++ masked_use ++ [stop] ++ index_check second ++ masked_use.

Example table_jump_with_index :
  meets_slh_strong [] (switching 1)
  /\ accepts (slh_strong compiled) (from_start (switching 0)) = false.
Proof. by_running. Qed.

Example call_of_local_function :
  meets_slh_strong [] (behind_an_edge ++ [Call 29] ++ going_on 13
                       ++ short_check 29 ++ masked_use ++ tagged_return).
Proof. by_running. Qed.

(* Code that keeps no poison hands over all ones, and assembly a barrier. *)
Definition fenced_code handover := with_pointers_to [8] (
  [Fence; handover; CallVia RAX; handover] ++ fenced_return ++ [Trap]
  ++ (* 8 *) check 8 ++ tagged_call 0 ++ going_on 18).

Example all_ones_serve : accepts (slh_strong compiled) (fenced_code (all_ones R11)) = true.
Proof. by_running. Qed.

(* They serve where nothing else gives a wrong path away. *)
Example all_ones_serve_behind_any_edge :
  meets_slh_strong [] ([Fence; Branch less 2; cmp RDI RDI; all_ones R11; Call 6; stop]
                       ++ (* 6 *) check 6 ++ masked_use).
Proof. by_running. Qed.

Example barrier_serves_if_assumed :
  accepts (slh_strong assembled) (fenced_code nop) = true
  /\ accepts (slh_strong compiled) (fenced_code nop) = false.
Proof. by_running. Qed.
