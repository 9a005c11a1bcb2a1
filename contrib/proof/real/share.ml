(* SPDX-License-Identifier: GPL-3.0-or-later *)
(* Runs the proved checker on real code, and prints the share of its functions
   that the theorems cover.

   All the code is one program.  A function that is rejected is taken out, with
   all that call it, until the checker accepts the rest as a whole.

   Usage: share LEVEL LISTING LEAST-PERCENT *)

open Proved
open Listing

(* With fenced returns, lvi holds even if returns are steered.  That is the
   stronger theorem, and the checker needs no summaries for it. *)
let level_named name ~lacks =
  let claims property = not (List.mem property lacks) in
  let options reserves_r11 =
    { cfi = true; runs_on = claims "straight-line"; times_arithmetic = claims "arithmetic";
      ends_fault = true; barrier_serves = false; reserves_r11 }
  in
  List.assoc_opt name
    [ ("lvi", { (lvi (options false)) with steers_returns = true });
      ("flow", flow (options false)); ("slh", slh (options true));
      ("slh-strong", slh_strong (options true)) ]

(* Each return and each indirect call has an edge to much of the program.  With
   the facts there fixed, a fault shows in the function that has it. *)
let fixed_facts level (program : program) =
  let safe_stack = [ Safe RSP ] and ones = Is (R11, Model.word (-1)) in
  let fenced =
    [ Betrayed []; Touched ] @ List.map (fun r -> Safe r) registers
    @ if level.forges then [] else [ Really ones; Betrayed [ SlotIsOnes ] ]
  and tagged =
    safe_stack @ [ Really (CopiesSlot R11); Betrayed [ ones ]; Betrayed [ SlotIsOnes ] ]
  in
  let at_entry l = (l, if level.forges then safe_stack else untagged l :: safe_stack) in
  let all wanted = List.filter wanted (labels program) in
  let returns = all (fun l -> is_return (program.code l)) in
  let is_tagged l = match program.code (l - 1) with Store (R11, _) -> true | _ -> false in
  let with_tag, with_fence = List.partition is_tagged returns in
  let traps = all (fun l -> match program.code l with Trap -> true | _ -> false) in
  let give facts = List.rev_map (fun l -> (l, facts)) in
  let first = List.filteri (fun i _ -> i = 0) in
  ( List.concat_map Fun.id
      [ give [] traps; give tagged with_tag; give fenced with_fence;
        List.map at_entry program.entries ],
    first with_tag @ first with_fence @ program.entries )

(* Takes out the parts that GONE has, and all that lead to one of them. *)
let take_out listing gone =
  let callers = Hashtbl.create 1024 in
  let note from t = Hashtbl.add callers listing.owners.(t).first listing.owners.(from) in
  Array.iteri
    (fun l -> function
      | Jump t | Call t | Branch (_, t) -> note l t
      | JumpVia (_, ts, _) -> List.iter (note l) ts
      | Switch (_, cases) -> List.iter (fun (_, t) -> note l t) cases
      | _ -> ())
    listing.instrs;
  let rec remove part =
    if not part.is_out then begin
      part.is_out <- true;
      List.iter remove (Hashtbl.find_all callers part.first)
    end
  in
  List.iter remove gone;
  Array.iteri (fun l part -> if part.is_out then listing.instrs.(l) <- Trap) listing.owners

(* The facts of the program that is left once the checker accepts it. *)
let rec settle level listing =
  let entries = List.filter (fun l -> not listing.owners.(l).is_out) listing.starts in
  let program = Model.program ~entries ~held:[] listing.instrs in
  let fixed, followed = fixed_facts level program in
  let facts = Model.find_facts ~fixed ~followed level program in
  if Model.verifies level program facts then facts
  else begin
    let blame gone l =
      let part = listing.owners.(l) in
      if List.memq part gone then gone
      else begin
        Printf.eprintf "%s+%#x: rejected\n%!" part.name listing.offsets.(l);
        part :: gone
      end
    in
    match List.fold_left blame [] (Model.failures level program facts) with
    | [] -> failwith "the checker rejects the program, but no function of it"
    | gone -> take_out listing gone; settle level listing
  end

let report name level listing least =
  let untranslated = List.filter (fun part -> not part.is_translated) listing.parts in
  List.iter (fun part -> Printf.eprintf "%s: not translated\n" part.name) untranslated;
  take_out listing untranslated;
  let facts = settle level listing in
  let functions = List.filter (fun part -> part.is_function) listing.parts in
  let is_covered part = not (part.is_out || List.mem Unreached (facts part.first)) in
  let all = List.length functions in
  let covered = List.length (List.filter is_covered functions) in
  Printf.printf "%s: %d of %d compiled functions are accepted with their callees: %.1f%%\n"
    name covered all (100. *. float covered /. float (max all 1));
  List.iter (Printf.printf "  but without the property %s, which the record lacks\n")
    listing.lacks;
  if all = 0 || 100 * covered < least * all then begin
    Printf.printf "FAIL: that is less than %d%%\n" least;
    exit 1
  end

let () =
  match Array.to_list Sys.argv with
  | [ _; name; path; least ] when level_named name ~lacks:[] <> None ->
      let listing = Listing.read path in
      let level = Option.get (level_named name ~lacks:listing.lacks) in
      report name level listing (int_of_string least)
  | _ ->
      prerr_endline "Usage: share lvi|flow|slh|slh-strong LISTING LEAST-PERCENT";
      exit 2
