# SPDX-License-Identifier: GPL-3.0-or-later
# From samples to figures.

namespace eval statistics {}

proc statistics::mean {values} {
    expr {[tcl::mathop::+ {*}$values] / double([llength $values])}
}

proc statistics::geometric_mean {values} {
    expr {exp([mean [lmap value $values {expr {log($value)}}]])}
}

# The value that FRACTION of VALUES lie below, interpolated linearly.
proc statistics::quantile {values fraction} {
    set sorted [lsort -real $values]
    set position [expr {$fraction * ([llength $sorted] - 1)}]
    set low [lindex $sorted [expr {int(floor($position))}]]
    set high [lindex $sorted [expr {int(ceil($position))}]]
    expr {$low + ($high - $low) * ($position - floor($position))}
}

# The speed of an operation that was run COUNT times in each of the samples
# LOADED and not at all in those of IDLE.  Noise only ever adds time, so the
# best sample counts; the spread says how far the median lies above it.
proc statistics::speed {count loaded idle} {
    set best [quantile $loaded 0]
    set seconds [expr {$best - [quantile $idle 0]}]
    if {$seconds <= 0} {return {}}
    dict create ops_per_second [expr {$count / $seconds}] \
        spread_percent [expr {100 * ([quantile $loaded 0.5] - $best) / $seconds}]
}

# COUNT lists, each of SIZE numbers below SIZE that are drawn with replacement.
# They are the same in every run.
proc statistics::draws {count size} {
    expr {srand(1)}
    lmap - [lrepeat $count {}] {
        lsort -unique -integer [lmap - [lrepeat $size {}] {expr {int(rand() * $size)}}]
    }
}

# The 90% interval of ESTIMATE, given what it comes to in each of REDRAWN.  The
# best sample is at an end of its range, so the estimate may lie outside those.
proc statistics::interval {estimate redrawn} {
    list [expr {min($estimate, [quantile $redrawn 0.05])}] \
        [expr {max($estimate, [quantile $redrawn 0.95])}]
}

# "At least 90% slower" is a tenth of the throughput or less.
proc statistics::summarize {slowdowns} {
    dict create operations [llength $slowdowns] \
        geometric_mean [geometric_mean $slowdowns] \
        least [quantile $slowdowns 0] \
        q1 [quantile $slowdowns 0.25] \
        median [quantile $slowdowns 0.5] \
        q3 [quantile $slowdowns 0.75] \
        most [quantile $slowdowns 1] \
        mean [mean $slowdowns] \
        at_least_90_percent_slower [llength [lmap slowdown $slowdowns {
            if {$slowdown < 10} continue
        }]]
}
