# SPDX-License-Identifier: GPL-3.0-or-later
# Trying one random program in some modes.  It must print what the plain build
# prints, and seses-check must pass its objects and its linked files, stripped
# or not.  With a guard broken, each function must fail in all those forms.

set support [file dirname [file normalize [info script]]]/support
source [file dirname $support]/program.tcl
source [file dirname $support]/mutants.tcl

# The code that is never hardened goes into a library in the working directory.
# So all that a linked program holds is its own code, and the linker's.
proc build_support {} {
    must_run $::GCC -O1 -fPIC -shared $::support/main.c $::support/dirty.s \
	-o libsupport.so
}

# Like `run', but it also adds the command to a script that repeats the trial.
proc step {args} {
    set script [open commands.sh a]
    puts $script [join [lmap word $args {
	string cat ' [string map {' '\\''} $word] '
    }]]
    close $script
    run {*}$args
}

proc compile {args} {
    set result [step $::GCC -I$::support {*}$args]
    dict with result {}
    regsub -all -line {^lto-wrapper: (warning: using serial|note:).*\n} $output "" output
    if {$status ne 0 || $output ne ""} {
	throw {TRIAL build} "[lindex $args end]: status $status\n$output"
    }
}

proc link {output args} {
    compile {*}$args ../libsupport.so -Wl,-rpath,\$ORIGIN:\$ORIGIN/.. -o $output
}

# Build PROGRAM in MODE.  Return its objects with machine code, and its linked
# files, the executable last.
proc build {program mode} {
    dict with program {}
    set words [expr {$mode eq "plain" ? [lsearch -all -inline $flags -*]
		     : [list gaps=error {*}$flags]}]
    set own [seses_flags $mode {*}$words]
    set model [dict get {pie -fPIE fixed -fno-pie shared -fPIC} $layout]
    set executable [expr {$layout eq "pie" ? {-fPIE -pie} : {-fno-pie -no-pie}}]
    compile {*}$own $model -c 0.c -o $mode-0.o
    compile {*}[seses_flags $other_mode {*}$words] $model -c 1.c -o $mode-1.o
    compile {*}$own [lindex $executable 0] -c 2.c -o $mode-2.o
    set objects [list $mode-0.o $mode-1.o $mode-2.o]
    set inputs $objects
    set linked {}
    if {"-flto" in $flags} {
	lappend own -save-temps
    }
    if {$layout eq "shared"} {
	link $mode.so {*}$own -fPIC -shared -Wl,-soname,$mode.so $mode-0.o $mode-1.o
	set inputs [list $mode-2.o $mode.so]
	lappend linked $mode.so
    }
    link $mode.exe {*}$own {*}$executable {*}$inputs
    if {"-flto" in $flags} {
	set objects [lsort [glob $mode.*.ltrans.o]]
    }
    list $objects [lappend linked $mode.exe]
}

proc output_of {executable} {
    set result [step timeout 60 ./$executable]
    return "[dict get $result stdout]status [dict get $result status]"
}

# Whether GCC gives that same OUTPUT with the program's flags and no plugin.
proc is_fault_of_gcc {program output} {
    dict set program other_mode plain
    set executable [lindex [build $program plain] 1 end]
    expr {[output_of $executable] eq $output}
}

proc compare_output {program executable expected} {
    set output [output_of $executable]
    foreach line [split $output \n] wanted [split $expected \n] {
	if {$line ne $wanted} {
	    throw [list TRIAL [expr {[is_fault_of_gcc $program $output] ? "gcc" : "run"}]] \
		"$executable prints `$line' in place of `$wanted'"
	}
    }
}

proc report_on {files} {
    set result [step $::SESES_CHECK --format=csv {*}$files]
    if {[dict get $result status] ni {0 1}} {
	throw {TRIAL check} "status [dict get $result status]\n[dict get $result stderr]"
    }
    return [dict get $result stdout]
}

# The start-up code and the stubs of a linked file have no record.  Return the
# level of each function.
proc check_files {files is_linked} {
    set findings {}
    set passed {}
    set levels {}
    foreach row [csv::decode [report_on $files]] {
	dict with row {}
	if {$verdict eq "pass" && $guesses ne ""} {
	    lappend findings "$file: $function: passes on a guess ($guesses)"
	} elseif {$verdict eq "pass"} {
	    dict set passed $file 1
	    dict set levels $function $level
	} elseif {!$is_linked || $finding ne "no-record" || [regexp {^(f\d|run|throw_)\w*$} $function]} {
	    lappend findings "$file: $function: $finding at $address: $instruction"
	}
    }
    if {$findings ne "" || [dict size $passed] != [llength $files]} {
	throw {TRIAL check} [join [lrange [list {*}$findings "in $files"] 0 9] \n]
    }
    return $levels
}

proc stripped {files} {
    lmap file $files {
	step strip $file -o $file.stripped
	string cat $file.stripped
    }
}

# The functions of FILES that break a rule, and the addresses where they do.
proc failures {files} {
    set functions {}
    set addresses {}
    foreach line [split [report_on $files] \n] {
	lassign [split $line ,] verdict finding - - - - - function - address
	if {$verdict eq "fail" && $finding ne "no-record"} {
	    dict set functions [regsub {(_alias|\.cold)$} $function ""] 1
	    lappend addresses $address
	}
    }
    list $functions $addresses
}

# Link the mutants of OBJECTS as the program is, but into one file.  Return
# their number.
proc check_mutants {program mode objects levels} {
    set kinds {}
    set mutants [lmap object $objects {
	set kinds [dict merge $kinds [mutants::write $object mutant-$object $levels]]
	string cat mutant-$object
    }]
    # With LTO the debug information refers to objects that are gone.
    link mutant-$mode [expr {[dict get $program layout] eq "pie" ? "-pie" : "-no-pie"}] \
	-Wl,--strip-debug {*}$mutants
    set in_linked [failures mutant-$mode]
    foreach form {objects linked} found [list [failures $mutants] $in_linked] {
	dict for {name kind} $kinds {
	    if {![dict exists [lindex $found 0] $name]} {
		lappend survivors "$name passes in the $form without its $kind"
	    }
	}
    }
    if {[lindex [failures [stripped mutant-$mode]] 1] ne [lindex $in_linked 1]} {
	lappend survivors "mutant-$mode has other findings once it is stripped"
    }
    if {[info exists survivors]} {
	throw {TRIAL mutant} [join $survivors \n]
    }
    dict size $kinds
}

# Return the number of mutants.
proc try_mode {program mode expected} {
    lassign [build $program $mode] objects linked
    set levels [check_files $objects 0]
    check_files $linked 1
    check_files [stripped $linked] 1
    compare_output $program [lindex $linked end] $expected
    check_mutants $program $mode $objects $levels
}

# Try the program of SEED, with COUNT functions in each of MODES, in a folder
# below that of build_support.  Return a dictionary from each mode to `passed'
# and the number of mutants, or to the step that failed and why.  The step is
# build, check, run or mutant, or gcc if the output is as wrong without the plugin.
proc try_program {seed count modes} {
    set program [generated::program $seed $count]
    foreach unit {0 1 2} text [dict get $program sources] {
	write_file $unit.c $text
    }
    # With no undefined behaviour the flags cannot matter, and these are quick.
    link plain.exe -O0 0.c 1.c 2.c
    set expected [output_of plain.exe]
    if {![string match "*\nstatus 0" $expected]} {
	error "the plain build of program $seed fails: [lindex [split $expected \n] end]"
    }
    set failures {}
    foreach mode $modes {
	random::start $seed
	try {
	    dict set failures $mode [list passed [try_mode $program $mode $expected]]
	} trap TRIAL {why details} {
	    dict set failures $mode \
		[list [lindex [dict get $details -errorcode] 1] \
		     "([dict get $program flags] [dict get $program layout]) $why"]
	}
    }
    return $failures
}
