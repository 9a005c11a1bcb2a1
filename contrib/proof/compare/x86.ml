(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Statements of x86, each with the instructions of the machine that stand for
   it. *)

open Proved
open Model

type statement = {
  text : string;
  label : string option;
  model : (string -> label) -> instr list; (* Given the place of each label. *)
}

let sprintf = Printf.sprintf
let linked text model = { text; label = None; model }
let statement text instrs = linked text (fun _ -> instrs)
let directive text = statement text []
let size s = List.length (s.model (fun _ -> 0))
let label name = { (directive (name ^ ":")) with label = Some name }

(* Operands *)

(* A register, with the names of its 64, 32 and 8 low bits. *)
let names =
  [ (RAX, ("rax", "eax", "al")); (RCX, ("rcx", "ecx", "cl"));
    (RDX, ("rdx", "edx", "dl")); (RBX, ("rbx", "ebx", "bl"));
    (RSP, ("rsp", "esp", "spl")); (RBP, ("rbp", "ebp", "bpl"));
    (RSI, ("rsi", "esi", "sil")); (RDI, ("rdi", "edi", "dil"));
    (R9, ("r9", "r9d", "r9b")); (R10, ("r10", "r10d", "r10b"));
    (R11, ("r11", "r11d", "r11b")) ]

let quad r = let name, _, _ = List.assoc r names in "%" ^ name
let long r = let _, name, _ = List.assoc r names in "%" ^ name
let byte r = let _, _, name = List.assoc r names in "%" ^ name


let suffix c = (if c.is_set then "" else "n") ^ List.nth conditions c.bit

type memory = { spelling : string; address : address }

let memory spelling terms offset = { spelling; address = at terms offset }

let above r offset =
  memory (sprintf "%d(%s)" offset (quad r)) [ (r, word 1) ] offset

let indexed base index =
  memory (sprintf "(%s,%s,8)" (quad base) (quad index))
    [ (base, word 1); (index, word 8) ] 0

let global = memory "variable(%rip)" [] somewhere

let element table index =
  memory (sprintf "%s(,%s,8)" table (quad index)) [ (index, word 8) ] somewhere

(* Computation *)

let two name a b = sprintf "%s %s, %s" name a b
let mov a b = statement (two "mov" (quad a) (quad b)) [ Lea (Z0, a, b) ]
let mov_long a b = statement (two "mov" (long a) (long b)) [ op [ a ] [ b ] ]
let mov_byte a b = statement (two "mov" (byte a) (byte b)) [ op [ a; b ] [ b ] ]
let put n r = statement (sprintf "mov $%d, %s" n (quad r)) [ Put (word n, r) ]
let zero r = statement (two "xor" (long r) (long r)) [ constant 0 r ]
let all_ones r = statement (two "or" "$-1" (quad r)) [ constant (-1) r ]
let add a b = statement (two "add" (quad a) (quad b)) [ op [ a; b ] [ b; FLAGS ] ]

let adc a b =
  statement (two "adc" (quad a) (quad b)) [ op [ a; b; FLAGS ] [ b; FLAGS ] ]

(* A register compared with itself is a zeroing idiom. *)
let cmp a b =
  statement (two "cmp" (quad a) (quad b))
    [ (if a = b then set_equal else op [ a; b ] [ FLAGS ]) ]

let cmp_constant n r = statement (sprintf "cmp $%d, %s" n (quad r)) [ compare_constant n r ]

let set c r = statement (sprintf "set%s %s" (suffix c) (byte r)) [ op [ FLAGS; r ] [ r ] ]

let add_constant n r =
  statement (sprintf "add $%d, %s" n (quad r)) [ Lea (word n, r, r); op [ r ] [ FLAGS ] ]

let lea m r =
  statement (two "lea" m.spelling (quad r)) [ op (List.map fst m.address.terms) [ r ] ]

let cmov c a b =
  statement (two ("cmov" ^ suffix c) (quad a) (quad b)) [ Cmov (c, Reg a, b) ]

let div r =
  statement ("div " ^ quad r) [ op ~kind:Division [ RAX; RDX; r ] [ RAX; RDX; FLAGS ] ]

let to_vector r = statement (two "movq" (quad r) "%xmm0") [ op [ r ] [ XMM0 ] ]
let from_vector r = statement (two "movq" "%xmm0" (quad r)) [ op [ XMM0 ] [ r ] ]
let paddq = statement "paddq %xmm1, %xmm0" [ op [ XMM0; XMM1 ] [ XMM0 ] ]
let addsd = statement "addsd %xmm1, %xmm0" [ op ~kind:Float [ XMM0; XMM1 ] [ XMM0 ] ]
let divsd = statement "divsd %xmm1, %xmm0" [ op ~kind:SlowFloat [ XMM0; XMM1 ] [ XMM0 ] ]
let sqrtpd = statement "sqrtpd %xmm0, %xmm1" [ op ~kind:SlowFloat [ XMM0 ] [ XMM1 ] ]

let move_bits name a b =
  statement (two name (quad a) (quad b ^ ", " ^ quad b)) [ op ~kind:SlowInteger [ a; b ] [ b ] ]

let nop = directive "nop"

(* Memory *)

let load m r = statement (two "mov" m.spelling (quad r)) [ Load (m.address, r) ]
let store r m = statement (two "mov" (quad r) m.spelling) [ Store (r, m.address) ]

let divsd_from m =
  statement (two "divsd" m.spelling "%xmm0")
    [ Load (m.address, TMP); op ~kind:SlowFloat [ TMP; XMM0 ] [ XMM0 ] ]

let add_from m r =
  statement (two "add" m.spelling (quad r))
    [ Load (m.address, TMP); op [ TMP; r ] [ r; FLAGS ] ]

let push r = statement ("push " ^ quad r) (push r)
let pop r = statement ("pop " ^ quad r) (pop r)
let leave = statement "leave" leave

(* Control *)

let lfence = statement "lfence" [ Fence ]
let touch = statement "shlq $0, (%rsp)" [ Touch ]
let trap = statement "ud2" [ Trap ]
let breakpoint = statement "int3" [ Trap ]
let ret = statement "ret" [ Ret ]
let jmp l = linked ("jmp " ^ l) (fun at -> [ Jump (at l) ])
let jcc c l = linked (sprintf "j%s %s" (suffix c) l) (fun at -> [ Branch (c, at l) ])
let call l = linked ("call " ^ l) (fun at -> [ Call (at l) ])

let jmp_via r ls =
  linked ("jmp *" ^ quad r) (fun at -> [ JumpVia (r, List.map at ls, false) ])

let jmp_by_index r ls =
  linked ("jmp *" ^ quad r) (fun at -> [ Switch (r, List.mapi (fun i l -> (word i, at l)) ls) ])

let tail_call_via r = statement ("jmp *" ^ quad r) [ JumpVia (r, [], true) ]
let call_via r = statement ("call *" ^ quad r) [ CallVia r ]

(* The steps of the poison levels *)

let poison r = statement (two "or" "%r11" (quad r)) [ Or (R11, r) ]
let tag r = statement (two "or" (quad r) "%r11") [ Or (r, R11) ]
let untag r = statement (two "sub" (quad r) "%r11") [ Sub (r, R11) ]
let untag_index n = statement (sprintf "sub $%d, %%r11" n) [ Put (word n, TMP); Sub (TMP, R11) ]
let test_poison = statement "test %r11, %r11" [ Test R11 ]
let slot = above RSP 0
let tag_return = statement "or (%rsp), %r11" [ Load (slot.address, TMP); Or (TMP, R11) ]

let address_of l r =
  linked (sprintf "lea %s(%%rip), %s" l (quad r)) (fun at -> [ Put (word (at l), r) ])

let ones_if c r =
  statement (sprintf "cmov%s ones(%%rip), %s" (suffix c) (quad r))
    [ Cmov (c, Const (word (-1)), r) ]

let update c = ones_if c R11

(* What the plugin puts ahead of an update to make its condition false. *)
let slide c =
  match suffix c with
  | "e" | "be" -> statement "test %rsp, %rsp" [ set_above ]
  | "nb" -> statement "stc" [ set_below ]
  | "le" | "p" -> cmp_constant (-1) R11
  | "nl" | "ns" -> cmp_constant 1 R11
  | _ -> cmp RAX RAX

(* Whole programs *)

let source statements =
  String.concat "\n" (List.map (fun s -> s.text) statements) ^ "\n"

(* The line of the source that the instruction at PLACE stands for. *)
let line_at statements place =
  let rec find line next = function
    | [] -> line
    | s :: rest ->
        if next + size s > place then line
        else
          let height = List.length (String.split_on_char '\n' s.text) in
          find (line + height) (next + size s) rest
  in
  find 1 0 statements

let model statements ~entries ~held =
  let places = Hashtbl.create 64 in
  let place next s =
    Option.iter (fun name -> Hashtbl.add places name next) s.label;
    next + size s
  in
  ignore (List.fold_left place 0 statements);
  let at = Hashtbl.find places in
  program ~entries:(List.map at entries) ~held:(List.map at held)
    (Array.of_list (List.concat_map (fun s -> s.model at) statements))
