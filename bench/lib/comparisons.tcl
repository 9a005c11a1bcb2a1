# SPDX-License-Identifier: GPL-3.0-or-later
# The rows of comparisons.csv: one variant's slowdown over another's.  A lead
# counts only if it lies outside its interval.

namespace eval comparisons {
    # A kind of variant, and the kinds of which the cheapest is its peer.
    variable peers {
        slh             {clang-slh-bare clang-slh}
        slh-ssbd        {clang-slh-bare-ssbd clang-slh-ssbd}
        slh-strong      slh
        slh-strong-ssbd slh-ssbd
        lvi             clang-lvi
        full            clang-seses
    }
}

# By program and then by kind, the mean slowdown of each variant that was timed.
proc comparisons::figures {variants speeds} {
    set figures {}
    foreach name [dict keys $speeds] {
        set variant [dict get $variants $name]
        set program [dict get $variant program]
        dict set figures $program [variants::kind $name $program] \
            [results::mean_slowdown $variant $speeds]
    }
    return $figures
}

# Apply the function BODY to the estimates of FIGURES, and then to each draw.
proc comparisons::combine {figures body} {
    set draws [lmap figure $figures {lindex $figure 1}]
    set number -1
    list [apply [list values $body] [lmap figure $figures {lindex $figure 0}]] \
        [lmap - [lindex $draws 0] {
            incr number
            apply [list values $body] [lmap redrawn $draws {lindex $redrawn $number}]
        }]
}

proc comparisons::row {kind program peer figure} {
    lassign [statistics::interval {*}$figure] low high
    dict create variant $kind program $program peer $peer \
        ratio [format %.3f [lindex $figure 0]] {*}[results::interval_columns $figure] \
        verdict [expr {$high < 1 ? "faster" : $low > 1 ? "slower" : "level"}]
}

# Those of KINDS that OF_PROGRAM has a figure for, the cheapest first.
proc comparisons::by_cost {of_program kinds} {
    dict keys [lsort -stride 2 -index {1 0} -real [dict filter $of_program key {*}$kinds]]
}

proc comparisons::rows {variants speeds} {
    variable peers
    set figures [figures $variants $speeds]
    set rows {}
    dict for {kind candidates} $peers {
        set ordinary {}
        dict for {program of_program} $figures {
            set peer [lindex [by_cost $of_program $candidates] 0]
            if {$peer eq "" || ![dict exists $of_program $kind]} continue
            set ratio [combine [list [dict get $of_program $kind] [dict get $of_program $peer]] \
                           {tcl::mathop::/ {*}$values}]
            lappend rows [row $kind $program $peer $ratio]
            if {$program in $programs::ordinary} {lappend ordinary $ratio}
        }
        if {[llength $ordinary] == [llength $programs::ordinary]} {
            lappend rows [row $kind ordinary "the same" \
                              [combine $ordinary {statistics::geometric_mean $values}]]
        }
    }
    return $rows
}
