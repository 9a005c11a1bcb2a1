# SPDX-License-Identifier: GPL-3.0-or-later
# The table of variants, and the choice among them.  A variant is a
# dictionary of the columns of variants.tab, plus its baseline's name.

namespace eval variants {
    variable quick {
        slh lvi flow full first-lfence clang-slh clang-lvi clang-seses
    }
}

# All variants by name, the user's additions last.
proc variants::table {settings} {
    set table {}
    set baselines {}
    foreach line [lines [read_file $::bench_dir/variants.tab]] {
        if {[string match #* $line]} continue
        set flags [lassign [words $line] name program compiler full level tests]
        set owners [expr {$program eq "ordinary" ? $programs::ordinary : $program}]
        foreach owner $owners {
            set own_name [string map [list * $owner] $name]
            if {![dict exists $baselines $owner $compiler]} {
                dict set baselines $owner $compiler $own_name
            }
            dict set table $own_name [dict create name $own_name program $owner \
                compiler $compiler full $full level $level tests $tests flags $flags \
                baseline [dict get $baselines $owner $compiler] added 0]
        }
    }
    foreach addition [dict get $settings add] {
        set table [add $table $addition]
    }
    return $table
}

proc variants::add {table addition} {
    if {![regexp {^([A-Za-z0-9][-\w.+]*)=(\S+)(.*)$} $addition \
              -> name model flags]} {
        fail_with "--add needs 'NAME=VARIANT FLAG...', with a name of letters,\
                   digits and -_.+, not '$addition'"
    }
    if {[dict exists $table $name]} {
        fail_with "--add: there is a variant '$name' already"
    }
    if {![dict exists $table $model]} {unknown_name variant $model [dict keys $table]}
    set variant [dict replace [dict get $table $model] name $name added 1]
    dict lappend variant flags {*}[words $flags]
    dict set table $name $variant
}

proc unknown_name {kind name known} {
    fail_with "no $kind matches '$name'; the ${kind}s are [join $known {, }]"
}

# The NAMES that match one of PATTERNS, in their own order.  A pattern that
# matches none is an error.
proc matching_names {kind patterns names} {
    set matches {}
    foreach pattern $patterns {
        set found [lsearch -all -inline -glob $names $pattern]
        if {$found eq ""} {unknown_name $kind $pattern $names}
        lappend matches {*}$found
    }
    lmap name $names {if {$name ni $matches} continue; set name}
}

proc variants::is_plugin_argument {flag} {
    regexp {^[a-z][-a-z]*=} $flag
}

# The flags of VARIANT, as its compiler or seses-gcc takes them.
proc variants::command_flags {variant} {
    lmap flag [dict get $variant flags] {
        expr {[is_plugin_argument $flag] ? "--seses-$flag" : $flag}
    }
}

proc variants::uses_seses {variant} {
    expr {[lsearch -glob [command_flags $variant] --seses-*] >= 0}
}

# The files of this project that VARIANT compiles with: name, then path.
proc variants::tools {settings variant} {
    if {![uses_seses $variant]} return
    concat {*}[lmap name {seses.so seses-gcc libexec/as} {
        list $name [dict get $settings build-dir]/$name
    }]
}

# The name of a variant without that of its program: flow for sqlite-flow.
proc variants::kind {name program} {
    set prefix [expr {$program eq "boringssl-asm" ? "asm-" : "$program-"}]
    if {[string first $prefix $name] != 0} {return $name}
    string range $name [string length $prefix] end
}

# Why VARIANT cannot be built here; empty if it can.
proc variants::obstacle {settings variant} {
    set compiler [dict get $settings [dict get $variant compiler]]
    if {![installed [lindex $compiler 0]]} {
        return "$compiler is not installed"
    }
    foreach path [dict values [tools $settings $variant]] {
        if {![file exists $path]} {return "$path has not been built"}
    }
    if {[string match *-mlfence-* [dict get $variant flags]]
        && ![string match *-mlfence-* [run as --help]]} {
        return "GNU as is older than 2.35"
    }
    if {[string match *-ssbd [dict get $variant name]]
        && [regexp -line {^Speculation_Store_Bypass:\s+vulnerable$} \
                [read_file /proc/self/status]]} {
        return "this machine cannot disable store bypass"
    }
}

# The variants that the user asked for, or else those that match DEFAULT.
# One that cannot be built is an error only if it was asked for by name.
proc variants::chosen {settings default} {
    set table [table $settings]
    set asked [concat [dict get $settings variants] [dict keys [dict filter \
        $table script {- variant} {dict get $variant added}]]]
    set patterns [expr {$asked eq "" ? $default : $asked}]
    set chosen {}
    foreach name [matching_names variant $patterns [dict keys $table]] {
        set variant [dict get $table $name]
        set obstacle [obstacle $settings $variant]
        if {$obstacle eq ""} {
            dict set chosen $name $variant
        } elseif {$name in $asked} {
            fail_with "cannot build $name: $obstacle"
        } else {
            progress "Leaving out $name: $obstacle"
        }
    }
    if {$chosen eq ""} {fail_with "none of these variants can be built"}
    return $chosen
}

# The variants to time: the chosen ones and their baselines.
proc variants::to_time {settings} {
    variable quick
    set chosen [chosen $settings [expr {[dict get $settings quick] ? $quick : "*"}]]
    set baselines [lmap variant [dict values $chosen] {dict get $variant baseline}]
    dict filter [table $settings] script {name -} {
        expr {[dict exists $chosen $name] || $name in $baselines}
    }
}

# How VARIANT is compiled, for people to read.
proc variants::build_line {variant} {
    join [concat [dict get $variant compiler] [programs::property $variant flags] \
              [dict get $variant flags]]
}
