(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Reads what proof-list has written, and gives each instruction its label. *)

open Proved
open Model

(* A function, its cold part, or what lies between two. *)
type part = {
  name : string;
  is_function : bool;
  first : label;
  mutable is_translated : bool;
  mutable is_out : bool; (* Of the program, for its own fault or a callee's. *)
}

type t = {
  instrs : instr array;
  owners : part array; (* For each label. *)
  offsets : int array; (* The same, in bytes from the start of the part. *)
  parts : part list;
  starts : label list; (* The entries that code out of sight may call. *)
  lacks : string list; (* The properties that some function's record does not have. *)
}

(* It stands for all code in other files, and obeys the rules of each level.  No
   code is at address 0. *)
let outside = [ Trap; Fence; constant (-1) R11; Touch; Fence; Ret; Trap ]
let outside_entry = 1

let number = int_of_string
let register = let all = Array.of_list registers in fun name -> all.(number name)
let register_set bits = List.filteri (fun i _ -> (number bits lsr i) land 1 = 1) registers

(* From the number that x86 has for it. *)
let condition code =
  let name = [| "o"; "b"; "e"; "be"; "s"; "p"; "l"; "le" |].(number code / 2) in
  { bit = List.assoc name (List.mapi (fun bit name -> (name, bit)) conditions);
    is_set = number code mod 2 = 0 }

let arithmetic = function
  | "float" -> Float
  | "division" -> Division
  | "slow-integer" -> SlowInteger
  | "slow-float" -> SlowFloat
  | _ -> Integer

let address displacement words =
  let rec terms = function
    | r :: scale :: rest -> (register r, word (number scale)) :: terms rest
    | _ -> []
  in
  at (terms words) (if displacement = "far" then somewhere else number displacement)

(* LABEL_OF gives the label of an address of code.  A branch to any other address
   raises Not_found. *)
let instructions label_of words =
  let label place = label_of (number place) and r = register in
  match words with
  | [ "op"; kind; inputs; results ] ->
      [ op ~kind:(arithmetic kind) (register_set inputs) (register_set results) ]
  | [ "put"; n; dst ] -> [ Put (word (number n), r dst) ]
  | [ "constant"; n; dst ] -> [ constant (number n) (r dst) ]
  | [ "compare"; n; src ] -> [ compare_constant (number n) (r src) ]
  | [ "set-equal" ] -> [ set_equal ]
  | [ "set-below" ] -> [ set_below ]
  | [ "set-above" ] -> [ set_above ]
  | [ "address"; place; dst ] ->
      [ (try Put (word (label place), r dst) with Not_found -> op [] [ r dst ]) ]
  | [ "move"; src; dst ] -> [ Lea (Z0, r src, r dst) ]
  | [ "cmov"; c; src; dst ] -> [ Cmov (condition c, Reg (r src), r dst) ]
  | [ "cmov-ones"; c; dst ] -> [ Cmov (condition c, Const (word (-1)), r dst) ]
  | "load" :: dst :: offset :: terms -> [ Load (address offset terms, r dst) ]
  | "store" :: src :: offset :: terms -> [ Store (r src, address offset terms) ]
  | [ "push"; src ] -> push (r src)
  | [ "pop"; dst ] -> pop (r dst)
  | [ "leave" ] -> leave
  | [ "fence" ] -> [ Fence ]
  | [ "trap" ] | [ "unknown" ] -> [ Trap ]
  | [ "touch" ] -> [ Touch ]
  | [ "jump"; place ] -> [ Jump (label place) ]
  | [ "branch"; c; place ] -> [ Branch (condition c, label place) ]
  | "jump-via" :: src :: leaves :: places ->
      [ JumpVia (r src, List.sort_uniq compare (List.map label places), leaves = "1") ]
  | "switch" :: src :: places ->
      [ Switch (r src, List.mapi (fun index place -> (word index, label place)) places) ]
  | [ "call"; place ] -> [ Call (label place) ]
  | [ "call-via"; src ] -> [ CallVia (r src) ]
  | [ "ret" ] -> [ Ret ]
  | [ "or"; src; dst ] -> [ Or (r src, r dst) ]
  | [ "sub"; src; dst ] -> [ Sub (r src, r dst) ]
  | [ "test"; src ] -> [ Test (r src) ]
  | ("outside" | "lacks" | "function" | "part" | "at" | "entry") :: _ -> []
  | _ -> failwith ("cannot read: " ^ String.concat " " words)

(* Gives VISIT the words of each line, with its first label, and returns the
   number of labels. *)
let scan path visit =
  let file = open_in path in
  let rec go next =
    match String.split_on_char ' ' (input_line file) with
    | words ->
        visit next words;
        go (next + List.length (instructions Fun.id words))
    | exception End_of_file -> close_in file; next
  in
  go (List.length outside)

let read path =
  let labels = Hashtbl.create 1024 and undefined = ref max_int and lacks = ref [] in
  let size =
    scan path (fun next -> function
      | [ "outside"; first ] -> undefined := number first
      | [ "lacks"; name ] -> lacks := List.sort_uniq compare (name :: !lacks)
      | [ "at"; place ] -> Hashtbl.add labels (number place) next
      | _ -> ())
  in
  let label_of place =
    if place >= !undefined then outside_entry else Hashtbl.find labels place
  in
  let part name is_function first =
    { name; is_function; first; is_translated = true; is_out = false }
  in
  let parts = ref [ part "-" false 0 ] in
  let instrs = Array.make size Trap and offsets = Array.make size 0 in
  let owners = Array.make size (List.hd !parts) in
  let starts = ref [ outside_entry ] and base = ref None and offset = ref 0 in
  let put first =
    List.iteri (fun n i ->
        instrs.(first + n) <- i;
        offsets.(first + n) <- !offset;
        owners.(first + n) <- List.hd !parts)
  in
  let give_up first = put first [ Trap ]; (List.hd !parts).is_translated <- false in
  put 0 outside;
  ignore
    (scan path (fun first -> function
       | (("function" | "part") as kind) :: name ->
           base := None;
           parts := part (String.concat " " name) (kind = "function") first :: !parts
       | [ "at"; place ] ->
           if !base = None then base := Some (number place);
           offset := number place - Option.get !base
       | [ "entry" ] -> starts := first :: !starts
       | [ "unknown" ] -> give_up first
       | words -> (
           try put first (instructions label_of words) with Not_found -> give_up first)));
  { instrs; owners; offsets; parts = List.rev !parts; starts = List.rev !starts;
    lacks = !lacks }
