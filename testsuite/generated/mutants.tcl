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

    # The pointer of an interpreter comes from constants alone.  The checker sees
    # that across a computed goto, but the plugin guards it.
    proc may_read_bytecode {text} {
	string match movzb* $text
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

    # Whether the instruction at INDEX of CODE masks the address of the next.
    proc is_needed_mask {code index} {
	expr {[regexp {^(?:or +%r11|cmovne +%r10),(%\w+)$} [lindex $code $index 2] - register]
	      && [forms_address $register [lindex $code $index+1 2]]}
    }

    # Whether the block of CODE that holds INDEX masks something from there on.
    proc uses_poison {code index} {
	foreach instruction [lrange $code $index end] {
	    switch -glob [lindex $instruction 2] {
		"or     %r11,*" {return 1}
		lfence - call* - j* - ret* - *,%r11 - *,%r11d {return 0}
	    }
	}
	return 0
    }

    # Whether a fork starts at INDEX of CODE, and its poison is used.
    proc is_fork {code index} {
	expr {$index >= 0 && [string match "mov    %r11,%*" [lindex $code $index 2]]
	      && [string match "test   %r11,%r11" [lindex $code $index+3 2]]
	      && [string match je* [lindex $code $index+4 2]]
	      && [uses_poison $code [expr {$index + 6}]]}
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
			&& [is_needed_mask $code [expr {$index + 3}]]} {return check}
		} elseif {[forms_address [loaded_by $before] $after]} {
		    return fence
		} elseif {$before eq "int3" && $level ne "lvi" && ![may_read_bytecode $after]
			  && [regexp {\(%r([a-d]x|[sd]i|\d+)[,)]} $after - register]
			  && [forms_address %r$register $after]} {
		    return target
		}
	    }
	    "mov    %r11,(%rsp)" {
		if {[string match ret* $after] && [follows_edge $code $index]} {return tag}
	    }
	    "or     %r11,*" {
		# What comes through a masked address is safe already.
		if {[loaded_by $before] eq [lindex [split $text ,] 1]
		    && [regexp {\((%rip|%rsp|,)} $before]
		    && [is_needed_mask $code $index]} {return mask}
	    }
	    "sub    $*,%r11" {
		if {$is_poison && [string match cmovne*,%r11 $after]} {return case}
	    }
	    "mov    %r*,%r11" {
		if {$is_poison && [is_fork $code [expr {$index - 5}]]} {return fork-end}
	    }
	    "cmov*,%r11" {
		if {$is_poison && [string match j* $before]
		    && [string match "or     %r11,*" $after]} {return update}
		if {$is_poison && [is_fork $code [expr {$index - 2}]]} {return fork}
	    }
	    "cmov* %rsp,*" {
		# Beyond a computed goto the plugin masks even a constant.
		if {[forms_address [lindex [split $text ,] 1] $after]
		    && [lsearch -index 2 -glob $code {*jmp *\**}] < 0} {return edge}
	    }
	    cmov* {
		if {$is_poison && [is_fork $code [expr {$index - 1}]]} {return fork}
		if {$is_poison && [string match cmovne*,%r11 $before]
		    && [is_needed_mask $code $index]} {return check-mask}
	    }
	}
    }

    proc with_low_bit_flipped {bytes at} {
	string replace $bytes $at $at [format %c [expr {[scan [string index $bytes $at] %c] ^ 1}]]
    }

    # What takes the place of a guard of KIND, whose bytes are OLD.  A jump over
    # nothing but nops needs no trap, so that becomes a cld.  A cmov is inverted,
    # and a case checks for the index of its neighbour.
    proc broken {kind old} {
	switch $kind {
	    trap {return \xfc}
	    update - fork {return [with_low_bit_flipped $old 2]}
	    case {return [with_low_bit_flipped $old 3]}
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
