# SPDX-License-Identifier: GPL-3.0-or-later
# `make check-conformance', which doc/testing.md describes.  It runs in the build
# directory, takes its settings from the environment, and starts itself as
# `main.tcl JOB SNAPSHOT' once for each job.

set here [file dirname [file normalize [info script]]]
source $here/suites.tcl
source $here/judge.tcl

proc fail {message} {
    puts stderr "check-conformance: $message"
    exit 2
}

proc setting {name default} {
    set is_given [expr {[info exists ::env($name)] && $::env($name) ne ""}]
    return [expr {$is_given ? $::env($name) : $default}]
}

proc read_file {path} {
    set channel [open $path rb]
    try {return [read $channel]} finally {close $channel}
}

# A table is a Tcl dictionary with one entry a line, so that jobs can share it.
proc append_row {table key value} {
    set channel [open $table a]
    puts $channel [list $key $value]
    close $channel
}

proc read_table {table} {
    return [expr {[file exists $table] ? [read_file $table] : ""}]
}

# Copy the programs under test, so that a rebuild does not disturb the run.
# Running the same ones again goes on where they left off.
proc take_snapshot {} {
    set programs {seses.so seses-check}
    set sum [zlib crc32 [join [lmap program $programs {read_file $program}]]]
    set snapshot [format %s/%08x $::results $sum]
    file mkdir $snapshot
    foreach program $programs {
	if {![file exists $snapshot/$program]} {
	    file copy $program $snapshot
	}
    }
    return $snapshot
}

# The chosen tests of SUITE, shuffled so that the first few are a fair sample.
proc chosen_tests {suite} {
    set pairs {}
    foreach name [suites::tests $suite] {
	foreach pattern [setting ONLY *] {
	    if {[string match $pattern $name]} {
		lappend pairs [list $name [zlib crc32 $name]]
		break
	    }
	}
    }
    set names [lmap pair [lsort -integer -decreasing -index 1 $pairs] {
	lindex $pair 0
    }]
    return [lrange $names 0 [setting SAMPLE [llength $names]]-1]
}

proc run_test {suite name modes} {
    set test [suites::prepare_$suite $name]
    foreach mode $modes {
	set verdict [judge $suite $name $test $mode]
	if {[lindex $verdict 0] eq "failed"} {
	    puts "FAIL: $suite $name $mode ([dict get $test flags]):\
		  [lindex $verdict 1]"
	    set kept $::snapshot/failed/$suite-[string map {/ -} $name]-$mode
	    file mkdir [file dirname $kept]
	    file delete -force $kept
	    file rename $mode $kept
	}
	append_row $::snapshot/verdicts [list $suite $name $mode] $verdict
    }
}

# Pairs of suite and test, mixed so that all suites advance together.
proc mixed_tests {} {
    set tests {}
    foreach suite $::suites {
	set names [chosen_tests $suite]
	set rank 0.0
	foreach name $names {
	    set rank [expr {$rank + 1.0 / [llength $names]}]
	    lappend tests [list $suite $name $rank]
	}
    }
    return [concat {*}[lmap test [lsort -real -index 2 $tests] {lrange $test 0 1}]]
}

proc run_job {job} {
    array set ::plain [read_table $::plain_table]
    array set done [read_table $::snapshot/verdicts]
    set deadline [expr {[clock seconds] + 60 * [setting MINUTES Inf]}]
    set scratch $::snapshot/job-[pid]
    foreach {suite name} [mixed_tests] {
	set modes [lmap mode $::modes {
	    if {[info exists done([list $suite $name $mode])]} continue
	    set mode
	}]
	if {[incr index] % $::jobs == $job && $modes ne ""
	    && [clock seconds] < $deadline} {
	    file mkdir $scratch
	    cd $scratch
	    run_test $suite $name $modes
	    cd $::snapshot
	    file delete -force $scratch
	}
    }
}

# The limit on each process's CPU time ends a compiler that hangs.
proc run_jobs {} {
    set channels {}
    for {set job 0} {$job < $::jobs} {incr job} {
	lappend channels [open |[list prlimit --cpu=1800 [info nameofexecutable] \
				     $::here/main.tcl $job $::snapshot >@ stdout 2>@ stderr] w]
    }
    foreach channel $channels {
	if {[catch {close $channel}]} {
	    fail "a job did not finish"
	}
    }
}

# Print the counts and the reasons.  Return the number of failures.
proc summarize {} {
    array set verdicts [read_table $::snapshot/verdicts]
    set columns {same gap unsure refused unbuilt failed left}
    set layout "%-8s %-10s %6s %6s %6s %7s %8s %8s %7s %6s"
    set reasons {}
    set failures 0
    puts [format $layout suite mode tests {*}$columns]
    foreach suite $::suites {
	set names [chosen_tests $suite]
	foreach mode $::modes {
	    set counts [concat {*}[lmap column $columns {list $column 0}]]
	    foreach name $names {
		set key [list $suite $name $mode]
		lassign [expr {[info exists verdicts($key)] ? $verdicts($key) : "left"}] \
		    verdict reason
		dict incr counts $verdict
		if {$reason ne ""} {
		    dict incr reasons "$verdict: $reason"
		}
	    }
	    puts [format $layout $suite $mode [llength $names] \
		      {*}[dict values $counts]]
	    incr failures [dict get $counts failed]
	}
    }
    foreach reason [lsort [dict keys $reasons]] {
	puts [format "%6d %s" [dict get $reasons $reason] $reason]
    }
    puts "Each verdict, and the files of each failure: $::snapshot"
    return $failures
}

set env(LC_ALL) C
if {[setting GCC_SOURCE ""] ne ""} {
    set env(GCC_SOURCE) [file normalize $env(GCC_SOURCE)]
}
set gcc [setting TARGET_GCC gcc]
set suites [setting SUITES {torture csmith i386}]
set modes [setting MODES {full flow lvi slh slh-strong}]
set jobs [setting JOBS [exec nproc]]
set results [pwd]/conformance-results
set cache $results/gcc-[exec $gcc -dumpfullversion]
set plain_table $cache/plain-results

if {$argv ne ""} {
    lassign $argv job snapshot
    run_job $job
    exit 0
}
foreach mode $modes {
    if {$mode ni {full flow lvi slh slh-strong}} {
	fail "there is no level `$mode': try full, flow, lvi, slh or slh-strong"
    }
}
if {"csmith" in $suites && [auto_execok csmith] eq ""} {
    fail "install csmith and libcsmith-dev"
}
file mkdir $cache
set snapshot [take_snapshot]
if {[mixed_tests] eq ""} {
    fail "no test is chosen"
}
run_jobs
exit [expr {[summarize] > 0}]
