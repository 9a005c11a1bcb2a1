(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Makes random programs that have every guard in place: a fence ahead of each
   instruction, and the masks or poison sequences of their level as well. *)

open Proved
open X86
open Plan

(* What the comparison may do to a line. *)
type role = Fixed | Fence | Guard | Plain
type line = role * statement
type program = { level : level; functions : func list; lines : line list }

let some_of choices = List.filter (fun _ -> Random.bool ()) choices

let repeat low high make =
  List.concat (List.init (low + Random.int (high - low + 1)) make)

let fixed = List.map (fun s -> (Fixed, s))
let guards = List.map (fun s -> (Guard, s))
let barrier = [ (Fence, lfence) ]

(* A jump or return, and what keeps the CPU from running on past it. *)
let last s = [ (Fixed, s); (Guard, if one_in 4 then trap else breakpoint) ]

(* Instructions *)

(* Few registers, so that values meet. *)
let general = [ RAX; RDX; RBX; RDI ]
let register () = if one_in 8 then RBP else pick general
let any_register () = if one_in 8 then RSP else register ()

let condition () =
  { bit = Random.int (if one_in 3 then List.length Model.conditions else 2);
    is_set = Random.bool () }

let operand () =
  match Random.int 8 with
  | 0 -> global
  | 1 -> above RBP (-16)
  | 2 -> indexed (any_register ()) (register ())
  | 3 -> above (register ()) (pick [ -4096; -4095; 4089; 4090; 100000 ])
  | _ -> above (any_register ()) 8

let plain () =
  let a = any_register () and b = register () and m = operand () in
  pick
    [ load m b; load m b; load m b; load m b; add_from m b; store a m; store a m;
      mov a b; mov b a; mov_long a b; mov_byte a b; add a b; adc a b; cmp a b;
      put 1 b; zero b; add_constant 8 a; lea m b; set (condition ()) b;
      cmov (condition ()) a b; div b; push b; pop b; mov RSP RBP; nop;
      to_vector b; from_vector b; paddq; addsd; pick [ divsd; sqrtpd ];
      move_bits (pick [ "pdep"; "pext" ]) a b ]

(* What may stand in for a guard, or be put beside one. *)
let near_miss level =
  let c = condition () and r = register () in
  if level.has_poison then
    pick
      [ update c; poison (any_register ()); zero R11; put 1 R10; cmov c R10 R11;
        cmov c RSP R11; all_ones R11; put 64 R11; mov r R11; tag r; untag R9; test_poison;
        slide c; address_of "f0" R9; lfence; divsd_from (operand ());
        plain (); plain (); plain () ]
  else
    pick
      [ cmov c RSP r; cmov c (register ()) r; touch; lfence; divsd_from (operand ());
        plain (); plain () ]

let fresh =
  let count = ref 0 in
  fun () -> incr count; sprintf ".L%d" !count

let table name labels =
  directive
    (sprintf ".pushsection .rodata\n%s: .quad %s\n.popsection" name
       (String.concat ", " labels))

(* The poison's sequences.  HAS_ONES says that %r10 holds all ones. *)

let ones_into ~has_ones c r = if has_ones then cmov c R10 r else ones_if c r
let poison_if ~has_ones c = ones_into ~has_ones c R11

let fence_on_mismatch () =
  let behind = fresh () in
  guards [ jcc equal behind; lfence; zero R11 ] @ fixed [ label behind ]

let check ~has_ones own =
  guards ((address_of own R9 :: only_if has_ones [ all_ones R10 ]) @ [ untag R9 ])
  @ fence_on_mismatch ()
  @ guards (List.map (ones_into ~has_ones (negate equal)) (R11 :: some_of general))

let short_check ~has_ones =
  guards [ test_poison ] @ fence_on_mismatch () @ guards (only_if has_ones [ all_ones R10 ])

(* Functions *)

let body functions f callees =
  let poisons = f.handover = Tag in
  let has_pointers = List.exists (fun g -> g.is_held) functions in
  let blocks = List.init (1 + Random.int 3) (fun _ -> fresh ()) in
  let stubs = ref [] in
  let masks registers = only_if poisons (guards (List.map poison registers)) in
  let has_ones = Random.bool () and has_frame = one_in 3 in
  let arrival own = only_if poisons (check ~has_ones own) in
  let edge wrong =
    if poisons then guards [ poison_if ~has_ones wrong ]
    else if f.claim.has_poison then []
    else guards (List.map (cmov wrong RSP) (some_of (RBP :: general)))
  in
  let hand_over tagging =
    match f.handover with
    | Tag -> barrier @ guards tagging
    | All_ones -> guards [ all_ones R11 ] @ barrier
    | Barrier -> barrier
  in
  let hand_over_to g =
    if not g.has_short_check then hand_over [ address_of g.symbol R9; tag R9 ]
    else if poisons then barrier
    else guards [ all_ones R11 ] @ barrier
  in
  let guarded s =
    let used = List.concat_map (sensitive (slh (options functions))) (s.model (fun _ -> 0)) in
    barrier @ masks (List.filter (fun r -> r <> RSP && List.mem_assoc r names) used)
    @ [ (Plain, s) ]
  in
  let stub name lines = stubs := fixed [ label name ] @ lines @ !stubs in
  let jump_if c target =
    let a = register () and b = register () in
    masks [ a; b ] @ guarded (cmp a b) @ barrier @ fixed [ jcc c target ] @ edge c
  in
  let stub_for c =
    let name = fresh () in
    stub name (edge (negate c) @ barrier @ last (jmp (pick blocks)));
    name
  in
  let branch () =
    let c = condition () in
    jump_if c (if one_in 3 then pick blocks else stub_for c)
  in
  let fork () =
    let c = condition () and r = pick general in
    guarded (cmp (register ()) (register ()))
    @ guards [ mov R11 r; ones_into ~has_ones c r; poison_if ~has_ones (negate c); test_poison ]
    @ fixed [ jcc equal (pick blocks) ] @ guards [ mov r R11 ]
  in
  let sliding_loop () =
    let c = { bit = Random.int 7; is_set = Random.bool () } and head = fresh () in
    guards [ slide (negate c) ] @ fixed [ label head ] @ edge (negate c)
    @ guarded (plain ()) @ jump_if c head
  in
  let call_site s =
    let own = fresh () in
    fixed [ s; label own ] @ arrival own
  in
  let direct_call () =
    let g = pick callees in
    hand_over_to g @ call_site (call g.symbol)
  in
  let through make =
    let r = pick general in
    masks [ r ] @ hand_over [ tag r ] @ make r
  in
  let return () =
    if poisons then hand_over [ tag_return; store R11 slot ] @ last ret
    else hand_over [] @ guards [ touch ] @ barrier @ last ret
  in
  let switch () =
    let r = pick general and name = fresh () and targets = [ fresh (); fresh () ] in
    let by_index = poisons && Random.bool () in
    let landing index own =
      if by_index then guards [ untag_index index; poison_if ~has_ones (negate equal) ]
      else arrival own
    in
    List.iteri
      (fun index own -> stub own (landing index own @ barrier @ last (jmp (pick blocks))))
      targets;
    masks [ RSI ] @ barrier @ fixed [ load (element name RSI) r ] @ masks [ r ]
    @ (if by_index then barrier @ fixed [ tag RSI ] @ last (jmp_by_index r targets)
       else hand_over [ tag r ] @ last (jmp_via r targets))
    @ fixed [ table name targets ]
  in
  let conditional_tail_call () =
    let g = pick callees in
    hand_over_to g @ fixed [ jcc (condition ()) g.symbol ]
  in
  (* Without the trap its return site is the entry of the next function. *)
  let call_at_end () =
    let name = fresh () and g = pick callees in
    stubs :=
      !stubs @ fixed [ label name ] @ hand_over_to g @ fixed [ call g.symbol ]
      @ guards [ trap ];
    last (jmp name)
  in
  let piece _ =
    match Random.int 12 with
    | 0 | 1 | 2 -> branch ()
    | 3 when callees <> [] -> direct_call ()
    | 4 when has_pointers -> through (fun r -> call_site (call_via r))
    | 5 when callees <> [] && not (f.claim.has_poison) && one_in 3 -> conditional_tail_call ()
    | 6 when poisons -> if Random.bool () then fork () else sliding_loop ()
    | _ -> guarded (plain ())
  in
  let ending () =
    match Random.int 8 with
    | 0 when callees <> [] ->
        let g = pick callees in
        hand_over_to g @ last (jmp g.symbol)
    | 1 -> switch ()
    | 2 when has_pointers -> through (fun r -> last (tail_call_via r))
    | 3 when callees <> [] -> call_at_end ()
    | _ -> return ()
  in
  (* An update that no slide guards would poison the real path. *)
  let block name =
    fixed [ label name ]
    @ only_if (one_in 3 && not poisons) (edge (condition ()))
    @ repeat 1 3 piece
  in
  let frame = only_if has_frame (guarded (push RBP) @ guarded (mov RSP RBP)) in
  let entry = if f.has_short_check then short_check ~has_ones else arrival f.symbol in
  let first_call = if callees = [] then [] else direct_call () in
  let first = repeat 0 2 piece and middle = List.concat_map block blocks in
  let closing = only_if has_frame (guarded leave) @ ending () in
  entry @ frame @ first @ first_call @ middle @ closing @ !stubs

let data = ".data\nvariable: .quad 0\n.section .rodata\nones: .quad -1\n.text"

(* No code is at address 0, and none follows the last function. *)
let margin = statement "" [ Trap ]

let program level =
  let functions = Plan.functions level in
  let define f =
    let name = f.symbol in
    fixed
      (only_if f.is_exported [ directive (".globl " ^ name) ]
      @ [ directive (sprintf ".type %s, @function" name); label name ])
    @ body functions f (List.filter (fun g -> g.symbol > name) functions)
    @ fixed
        ([ directive (sprintf ".size %s, . - %s" name name) ]
        @ only_if f.is_recorded [ directive (record f) ]
        @ only_if f.is_held [ table (fresh ()) [ name ] ])
  in
  let code = List.concat_map define functions in
  { level; functions; lines = fixed [ directive data; margin ] @ code @ fixed [ margin ] }
