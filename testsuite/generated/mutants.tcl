# SPDX-License-Identifier: GPL-3.0-or-later
# Breaks one guard in each function of an object.  A guard can be spare, as
# where two values share a fence, so only those are taken whose neighbours show
# that a rule needs them.

namespace eval mutants {
    # The general registers, under each name of 32 or 64 bits.
    variable whole {}
    foreach name {ax bx cx dx si di bp} {
	dict set whole %e$name %r$name
	dict set whole %r$name %r$name
    }
    foreach number {8 9 10 12 13 14 15} {
	dict set whole %r${number}d %r$number
	dict set whole %r$number %r$number
    }

    # A dictionary from each generated function in OBJECT to its instructions, each
    # with its offset in the file, its size and its text.  Cold parts are left out.
    proc listing {object} {
	set functions {}
	set text [must_run objdump -dFw --no-show-raw-insn $object]
	foreach block [split [string map {\n\n \0} $text] \0] {
	    if {![regexp {^(\w+) <(f\d+)> \(File Offset: (\w+)\)} $block - start name offset]} {
		continue
	    }
	    set base [expr {$offset - "0x$start"}]
	    set code {}
	    set previous {}
	    foreach line [lrange [split $block \n] 1 end] {
		lassign [split $line \t] address instruction
		set at [expr {$base + [scan $address %x]}]
		if {$previous ne ""} {
		    lappend code [linsert $previous 1 [expr {$at - [lindex $previous 0]}]]
		}
		set previous [list $at $instruction]
	    }
	    dict set functions $name $code
	}
	return $functions
    }

    # The register that TEXT loads from memory, or nothing.
    proc loaded_by {text} {
	variable whole
	if {[regexp {^mov\w* +[^,]*\(.*\),(%\w+)( |$)} $text - register]
	    && [dict exists $whole $register]} {
	    return [dict get $whole $register]
	}
    }

    # Whether TEXT accesses memory through REGISTER.  The frame needs no guard.
    proc forms_address {register text} {
	expr {$register ni {"" %rbp} && ![string match lea* $text] && ![string match *nop* $text]
	      && [regexp "\[(,\]$register\[,)\]" [regexp -inline {\(.*\)} $text]]}
    }

    # Whether a conditional jump leads to the instruction at INDEX of CODE, with no
    # barrier between that could serve in place of a tag.
    proc follows_edge {code index} {
	while {[incr index -1] >= 0} {
	    switch -glob [lindex $code $index 2] {
		lfence - int3 - ud2 - call* - cpuid {return 0}
		j* {return 1}
	    }
	}
	return 0
    }

    # The kind of guard that the instruction at INDEX of CODE is, in a function of
    # LEVEL; or nothing if that may do without it.
    proc kind_of {level code index} {
	set before [lindex $code $index-1 2]
	set text [lindex $code $index 2]
	set after [lindex $code $index+1 2]
	set is_poison [string match slh* $level]
	switch -glob $text {
	    int3 {
		if {[regexp {^(ret|jmp)} $before]} {return trap}
	    }
	    lfence {
		if {[string match "shlq*0x0,(%rsp)" $before]} {
		    if {!$is_poison} {return return}
		} elseif {$is_poison} {
		    if {[string match je* $before] && [string match "xor*%r11d,%r11d" $after]
			&& [string match "or *%r11,*" [lindex $code $index+3 2]]
			&& [forms_address [lindex [split [lindex $code $index+3 2] ,] 1] \
				[lindex $code $index+4 2]]} {return check}
		} elseif {[forms_address [loaded_by $before] $after]} {
		    return fence
		} elseif {$before eq "int3" && $level ne "lvi"
			  && [regexp {\(%r([a-d]x|[sd]i|\d+)[,)]} $after - register]
			  && [forms_address %r$register $after]} {
		    return target
		}
	    }
	    "mov    %r11,(%rsp)" {
		if {[string match ret* $after] && [follows_edge $code $index]} {return tag}
	    }
	    "or     %r11,*" {
		set register [lindex [split $text ,] 1]
		# What comes through a masked frame pointer is safe already.
		if {[loaded_by $before] eq $register && ![string match *(%rbp* $before]
		    && [forms_address $register $after]} {return mask}
	    }
	    "cmov*,%r11" {
		if {$is_poison && [string match j* $before]
		    && [string match "or     %r11,*" $after]} {return update}
	    }
	    "cmov* %rsp,*" {
		if {[forms_address [lindex [split $text ,] 1] $after]} {return edge}
	    }
	}
    }

    # What takes the place of a guard of KIND, whose bytes are OLD.  A jump over
    # nothing but nops needs no trap, so that becomes a cld.  The lowest bit of
    # the opcode inverts an update.
    proc broken {kind old} {
	switch $kind {
	    trap {return \xfc}
	    update {
		return [string replace $old 2 2 \
			    [format %c [expr {[scan [string index $old 2] %c] ^ 1}]]]
	    }
	    default {return [string repeat \x90 [string length $old]]}
	}
    }

    # Write OBJECT to MUTANT, with one guard of each function broken.  LEVELS has
    # the level of each function.  Return the kind of guard for each.
    proc write {object mutant levels} {
	set bytes [read_file $object]
	set kinds {}
	dict for {name code} [listing $object] {
	    # Folding can leave a function with another's name.
	    if {![dict exists $levels $name]} {
		continue
	    }
	    set guards {}
	    for {set i 1} {$i < [llength $code] - 1} {incr i} {
		set kind [kind_of [dict get $levels $name] $code $i]
		if {$kind ne ""} {
		    dict lappend guards $kind $i
		}
	    }
	    if {$guards eq ""} {
		continue
	    }
	    set kind [random::pick {*}[dict keys $guards]]
	    lassign [lindex $code [random::pick {*}[dict get $guards $kind]]] first size
	    set last [expr {$first + $size - 1}]
	    set bytes [string replace $bytes $first $last \
			   [broken $kind [string range $bytes $first $last]]]
	    dict set kinds $name [format "%s at offset %#x" $kind $first]
	}
	write_file $mutant $bytes
	return $kinds
    }
}
