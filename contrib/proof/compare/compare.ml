(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Ties the proof to the product: whatever seses-check passes, the proved
   checker must accept.

   A random program that is hardened by chance would test little.  So each one
   starts with every guard in place, and takes each change that seses-check
   still passes: a guard less, and then a line altered or added.  That keeps it
   at the edge of what seses-check allows.

   Usage: compare SESES-CHECK FIRST-SEED PROGRAMS-A-LEVEL *)

open Plan
open Generate

type tally = {
  mutable walked : int; (* Programs that passed with every guard. *)
  mutable passed : int; (* Versions of them, by both checkers. *)
  mutable failed : int; (* By seses-check. *)
  mutable under_p8 : int; (* Those of the first that were held to P8 as well. *)
  mutable mismatches : int;
}

exception Mismatch of string

let run ~statuses command arguments =
  let line = Filename.quote_command command arguments ~stdout:"compare.out" in
  let status = Sys.command line in
  if not (List.mem status statuses) then raise (Mismatch (line ^ " broke down"));
  status = 0

let product_passes seses_check program =
  let file = open_out "compare.s" in
  output_string file (X86.source (List.map snd program.lines));
  close_out file;
  run ~statuses:[ 0 ] "as" [ "--64"; "-o"; "compare.o"; "compare.s" ]
  && run ~statuses:[ 0; 1 ] seses_check [ "--level=" ^ program.level.name; "compare.o" ]

(* seses-check lets a function put data into %r11, and then takes no `or' with it
   for a mask.  So P8 is asked for where each write of it is a step of a sequence. *)
let keeps_only_poison (model : Proved.program) facts =
  let open Proved in
  let is_known l r wanted =
    List.exists (function Really (Is (x, w)) -> x = r && wanted w | _ -> false) (facts l)
  in
  let is_step l =
    match model.code l with
    | Op (Exact, [], [ R11; FLAGS ], value) -> value [] R11 = Z0
    | Sub (TMP, R11) -> true
    | Sub (own, R11) -> is_known l own (fun w -> Model.(w = word (l - 1) || w = word (l - 2)))
    | Lea (Z0, _, R11) -> (match model.code (l - 2) with Test R11 -> true | _ -> false)
    | Cmov (_, Reg ones, R11) -> is_known l ones (( = ) (Model.word (-1)))
    | Cmov (_, Const _, R11) -> true
    | Or (target, R11) -> (
        match model.code (l + 1) with
        | Store (R11, _) -> target = TMP
        | Jump t | Call t -> is_known l target (( = ) (Model.word t))
        | JumpVia (r, _, _) | CallVia r -> r = target
        | Switch _ -> true
        | _ -> false)
    | other -> not (List.mem R11 (results other))
  in
  List.for_all is_step (labels model)

let require_accepted tally { level; functions; lines } =
  let statements = List.map snd lines in
  let symbols wanted = List.map (fun f -> f.symbol) (List.filter wanted functions) in
  let model =
    X86.model statements
      ~entries:(symbols (fun f -> f.is_exported))
      ~held:(symbols (fun f -> f.is_held))
  in
  let options = options functions in
  let solve options = Model.find_facts (level.row options) model in
  let facts = solve options in
  let reserves_r11 =
    List.for_all (fun f -> f.handover = Tag) functions && keeps_only_poison model facts
  in
  let options = { options with reserves_r11 } in
  let accepts options = Model.verifies (level.row options) model in
  if reserves_r11 then tally.under_p8 <- tally.under_p8 + 1;
  if not (accepts options facts) then
    let place = List.hd (Model.failures (level.row options) model facts) in
    raise
      (Mismatch
         (Printf.sprintf "seses-check passes line %d, which the proved checker rejects"
            (X86.line_at statements place)))

let shuffle items =
  List.map snd (List.sort compare (List.map (fun item -> (Random.bits (), item)) items))

let places program wanted =
  List.concat (List.mapi (fun i (role, _) -> only_if (wanted role) [ i ]) program.lines)

let edit program place change =
  let edited i line = if i = place then change line else [ line ] in
  { program with lines = List.concat (List.mapi edited program.lines) }

(* An empty line keeps the places of the others. *)
let remove program place = edit program place (fun _ -> [ (Plain, X86.directive "") ])

let alter program =
  let other = (Plain, near_miss program.level) in
  edit program
    (pick (places program (( <> ) Fixed)))
    (fun line -> if Random.bool () then [ other ] else [ other; line ])

let alterations = 30

let walk seses_check tally start =
  let passes program =
    let passed = product_passes seses_check program in
    if passed then require_accepted tally program;
    if passed then tally.passed <- tally.passed + 1 else tally.failed <- tally.failed + 1;
    passed
  in
  let take program changed = if passes changed then changed else program in
  let thin program role =
    List.fold_left (fun p place -> take p (remove p place)) program
      (shuffle (places program (( = ) role)))
  in
  let rec vary program count =
    if count > 0 then vary (take program (alter program)) (count - 1)
  in
  (* Now and then seses-check cannot tell where a random register leads. *)
  if passes start then begin
    tally.walked <- tally.walked + 1;
    vary (List.fold_left thin start [ Fence; Guard ]) alterations
  end

let compare_level seses_check first count level =
  let tally = { walked = 0; passed = 0; failed = 0; under_p8 = 0; mismatches = 0 } in
  for seed = first to first + count - 1 do
    Random.full_init [| seed; level.number |];
    try walk seses_check tally (program level)
    with Mismatch what ->
      let kept = Printf.sprintf "%s/%s-%d.s" (Sys.getcwd ()) level.name seed in
      Sys.rename "compare.s" kept;
      Printf.printf "FAIL: %s, seed %d: %s; see %s\n" level.name seed what kept;
      tally.mismatches <- tally.mismatches + 1
  done;
  Printf.printf "%s: %d programs; seses-check failed %d versions and passed %d%s%s\n%!"
    level.name tally.walked tally.failed tally.passed
    (if level.has_poison then Printf.sprintf " (%d under P8)" tally.under_p8 else "")
    (if tally.mismatches = 0 then ", all accepted" else "");
  let is_telling = tally.failed > 0 && 2 * tally.walked >= count in
  if not is_telling then
    print_endline "FAIL: a seses-check that passes all or fails most shows nothing";
  is_telling && tally.mismatches = 0

let () =
  match List.map int_of_string_opt (Array.to_list Sys.argv) with
  | [ _; _; Some first; Some count ] when count > 0 ->
      if List.mem false (List.map (compare_level Sys.argv.(1) first count) levels) then exit 1
  | _ ->
      prerr_endline "Usage: compare SESES-CHECK FIRST-SEED PROGRAMS-A-LEVEL";
      exit 2
