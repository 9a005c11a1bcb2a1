# SPDX-License-Identifier: GPL-3.0-or-later
# `make check-generated', which ../README.md describes.  It runs in the build
# directory as `main.tcl GCC MODES COUNT SEED JOBS', and starts itself once for
# each program with that program's seed added.

set here [file dirname [file normalize [info script]]]
foreach part {lib/commands lib/variants lib/random ../bench/lib/csv generated/trial} {
    source $here/../$part.tcl
}

# commands.tcl writes to DejaGnu's log, and here there is none.
proc verbose {args} {}

# Enough that starting the compiler is a small part of the time.
set program_size 100

proc fail {message} {
    puts stderr "check-generated: $message"
    exit 2
}

# Try one program, and print what became of it in each mode.
proc run_job {seed} {
    set ::job_directory $::results/$seed
    file mkdir $::job_directory
    cd $::job_directory
    set has_failed 0
    dict for {mode failure} [try_program $seed $::program_size $::modes] {
	lassign $failure step why
	if {$step ne "passed"} {
	    puts stderr "[expr {$step eq "gcc" ? "GCC'S FAULT" : "FAIL"}]:\
			 program $seed in $mode: $why"
	    set has_failed 1
	}
	puts [list $mode $step [expr {$step eq "passed" ? $why : 0}]]
    }
    cd $::results
    if {!$has_failed} {
	file delete -force $::job_directory
    }
}

# Print the counts.  Return whether seses did right by every program.
proc summarize {programs outcomes} {
    set layout "%-10s %9s %8s %6s %9s %8s %12s %9s %11s %14s"
    set all_passed 1
    puts [format $layout mode functions programs passed "not built" findings \
	      "wrong output" survivors "GCC's fault" "mutants caught"]
    foreach mode $::modes {
	set own [lsearch -all -inline -exact -index 0 $outcomes $mode]
	set counts [lmap outcome {passed build check run mutant gcc} {
	    llength [lsearch -all -exact -index 1 $own $outcome]
	}]
	puts [format $layout $mode [expr {$programs * $::program_size}] $programs {*}$counts \
		  [tcl::mathop::+ {*}[lmap outcome $own {lindex $outcome 2}]]]
	set all_passed [expr {$all_passed && [lindex $counts 0] + [lindex $counts end] == $programs}]
    }
    if {!$all_passed} {
	puts "Each failure has its files, and commands.sh to repeat it, in $::results/SEED."
    }
    return $all_passed
}

set env(LC_ALL) C
lassign $argv GCC modes count first_seed jobs own_seed
set results [pwd]/generated-results
set PLUGIN $results/seses.so
set SESES_CHECK $results/seses-check

if {$own_seed ne ""} {
    run_job $own_seed
    exit 0
}
foreach mode $modes {
    if {$mode ni $generated::all_modes} {
	fail "there is no level `$mode': try one of $generated::all_modes"
    }
}
foreach name {COUNT SEED JOBS} number [list $count $first_seed $jobs] {
    if {![regexp {^[1-9]\d{0,8}$} $number]} {
	fail "$name must be a number from 1 to 999999999, not `$number'"
    }
}

# With copies of the programs under test, a rebuild does not disturb the run.
file delete -force $results
file mkdir $results
file copy seses.so seses-check $results
set job_directory $results
cd $results
build_support
cd ..

set programs [expr {($count + $program_size - 1) / $program_size}]
try {
    set outcomes [exec seq $first_seed [expr {$first_seed + $programs - 1}] \
		      | xargs -n 1 -P $jobs [info nameofexecutable] $here/main.tcl {*}$argv \
		      2>@ stderr]
} trap CHILDSTATUS {} {
    fail "a program could not be tried; its files are in $results"
}
exit [expr {![summarize $programs [split $outcomes \n]]}]
