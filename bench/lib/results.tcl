# SPDX-License-Identifier: GPL-3.0-or-later
# The rows of operations.csv and summary.csv.

namespace eval results {}

# Add to each of VARIANTS, which are built, the facts about its library.
proc results::describe {settings variants} {
    dict map {name variant} $variants {
        set entry [dict get $variant entry]
        set compiler [dict get $settings [dict get $variant compiler]]
        dict replace $variant \
            fences [string trim [read_file $entry/fences]] \
            text_bytes [string trim [read_file $entry/text-bytes]] \
            compiler_version [compiler_version $compiler]
    }
}

# By operation, how many times slower VARIANT is than its baseline.
proc results::slowdowns {variant speeds} {
    set baseline [dict get $speeds [dict get $variant baseline]]
    dict map {operation speed} [dict get $speeds [dict get $variant name]] {
        expr {double([dict get $baseline $operation ops_per_second])
              / [dict get $speed ops_per_second]}
    }
}

# The geometric mean of those slowdowns, and what it is in each draw.
proc results::mean_slowdown {variant speeds} {
    set baseline [dict get $speeds [dict get $variant baseline]]
    set draws {}
    dict for {operation speed} [dict get $speeds [dict get $variant name]] {
        set number 0
        foreach plain [dict get $baseline $operation redrawn] \
            hardened [dict get $speed redrawn] {
            dict lappend draws [incr number] [expr {double($plain) / $hardened}]
        }
    }
    list [statistics::geometric_mean [dict values [slowdowns $variant $speeds]]] \
        [lmap ratios [dict values $draws] {statistics::geometric_mean $ratios}]
}

# The columns `low' and `high' of a figure as mean_slowdown gives one.
proc results::interval_columns {figure} {
    lassign [statistics::interval {*}$figure] low high
    dict create low [format %.3f $low] high [format %.3f $high]
}

proc results::operation_rows {variants speeds} {
    set rows {}
    dict for {name operations} $speeds {
        set variant [dict get $variants $name]
        dict for {operation slowdown} [slowdowns $variant $speeds] {
            set speed [dict get $operations $operation]
            lappend rows [dict create variant $name \
                program [dict get $variant program] operation $operation \
                ops_per_second [format %.2f [dict get $speed ops_per_second]] \
                spread_percent [format %.1f [dict get $speed spread_percent]] \
                slowdown [format %.3f $slowdown]]
        }
    }
    return $rows
}

# Empty unless the matching `full' is among VARIANTS.
proc results::left_out_percent {variant variants} {
    set full [dict get $variant full]
    if {![dict exists $variants $full]} return
    format %.1f [expr {
        100 - 100.0 * [dict get $variant fences] / [dict get $variants $full fences]
    }]
}

proc results::size_columns {variant variants} {
    set text [dict get $variant text_bytes]
    set baseline [dict get $variants [dict get $variant baseline] text_bytes]
    dict create fences [dict get $variant fences] \
        left_out_percent [left_out_percent $variant $variants] \
        text_bytes $text text_ratio [format %.3f [expr {double($text) / $baseline}]]
}

proc results::speed_columns {variant speeds} {
    set slowdowns [slowdowns $variant $speeds]
    set columns [dict map {name value} [statistics::summarize [dict values $slowdowns]] {
        format [expr {[string is entier $value] ? "%d" : "%.3f"}] $value
    }]
    set spreads [lmap speed [dict values [dict get $speeds [dict get $variant name]]] {
        dict get $speed spread_percent
    }]
    dict replace $columns \
        slowest_operation [lindex [lsort -stride 2 -index 1 -real $slowdowns] end-1] \
        median_spread_percent [format %.1f [statistics::quantile $spreads 0.5]]
}

proc results::summary_rows {variants speeds cpu} {
    lmap variant [dict values $variants] {
        set name [dict get $variant name]
        if {![dict exists $speeds $name]} continue
        dict merge [dict create variant $name program [dict get $variant program] \
                        baseline [dict get $variant baseline]] \
            [size_columns $variant $variants] [speed_columns $variant $speeds] \
            [dict create cpu $cpu compiler [dict get $variant compiler_version] \
                 build [variants::build_line $variant]] \
            [interval_columns [mean_slowdown $variant $speeds]]
    }
}
