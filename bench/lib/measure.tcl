# SPDX-License-Identifier: GPL-3.0-or-later
# Timing.  A plan holds, by operation and then by variant, how many steps
# make one sample and every how many rounds one is taken.  All of this runs in
# the drivers' directory.

namespace eval measure {
    # Steps longer than this would take most of a round's time.
    variable long_step_nanoseconds 20e6
    variable long_step_period 3

    # How often the rounds are drawn anew, to find the intervals.
    variable redraws 200
}

# By operation that the user chose, the names of the VARIANTS that have it.
proc measure::operations {settings variants} {
    set owners {}
    dict for {name variant} $variants {
        foreach operation [lines [run ./$name list]] {
            dict lappend owners $operation $name
        }
    }
    set patterns [dict get $settings operations]
    if {$patterns eq ""} {return $owners}
    dict filter $owners key {*}[matching_names operation $patterns [dict keys $owners]]
}

# The first variant of a project is a baseline, and so the fastest at this.
proc measure::prepare_fixtures {variants} {
    set prepared {}
    dict for {name variant} $variants {
        set project [programs::property $variant project]
        if {$project ni $prepared} {run ./$name prepare}
        lappend prepared $project
    }
}

# Check that the variants NAMES agree on OPERATION, and plan their samples.
proc measure::plan_operation {settings operation names} {
    variable long_step_nanoseconds
    variable long_step_period
    set samples {}
    foreach name $names {
        lassign [run ./$name probe $operation] digest nanoseconds
        if {$samples eq ""} {set expected $digest}
        if {$digest ne $expected} {
            fail_with "$name and [lindex $names 0] compute different results\
                       for $operation: digests $digest and $expected"
        }
        dict set samples $name count [expr {
            int(ceil([dict get $settings sample-ms] * 1e6 / $nanoseconds))
        }]
        dict set samples $name period [expr {
            $nanoseconds > $long_step_nanoseconds ? $long_step_period : 1
        }]
    }
    return $samples
}

# Run each of COMMANDS once, and return the CPU seconds that each took.
proc measure::cpu_seconds {commands} {
    run hyperfine --shell=none --runs=1 --style=none \
        --export-csv=samples.csv {*}$commands
    lmap row [csv::decode [read_file samples.csv]] {
        expr {[dict get $row user] + [dict get $row system]}
    }
}

# Time what is due in round NUMBER, with its count and with a count of zero.
# The variants of an operation run back to back, so they meet the same load.
proc measure::round {plan number} {
    set times {}
    dict for {operation samples} $plan {
        set due [dict filter $samples script {- sample} {
            expr {$number % [dict get $sample period] == 0}
        }]
        if {$due eq ""} continue
        set commands {}
        dict for {name sample} $due {
            lappend commands "./$name run $operation 0"  "./$name run $operation [dict get $sample count]"
        }
        foreach name [dict keys $due] {idle loaded} [cpu_seconds $commands] {
            dict set times $operation $name [dict create idle $idle loaded $loaded]
        }
    }
    return $times
}

proc measure::rounds {settings plan} {
    set total [dict get $settings rounds]
    set start [clock milliseconds]
    set rounds {}
    for {set done 1} {$done <= $total} {incr done} {
        lappend rounds [round $plan [llength $rounds]]
        set left [expr {([clock milliseconds] - $start) * ($total - $done) / $done}]
        progress "  \[$done/$total\] about [expr {$left / 1000}] s left"
    }
    return $rounds
}

# SAMPLES has one for each round, which is empty if the operation was not due.
# Return its speed by those at PLACES, or nothing if they show none.
proc measure::speed_by {samples places count} {
    set loaded {}
    foreach place $places {
        set sample [lindex $samples $place]
        if {$sample eq ""} continue
        lappend loaded [dict get $sample loaded]
        lappend idle [dict get $sample idle]
    }
    if {$loaded ne ""} {statistics::speed $count $loaded $idle}
}

# The speed by all ROUNDS, and in `redrawn' by those of each of DRAWS.
proc measure::speed {rounds draws operation name count} {
    set samples [lmap round $rounds {
        if {[dict exists $round $operation $name]} {dict get $round $operation $name}
    }]
    set speed [speed_by $samples [lsearch -all -not -exact $samples ""] $count]
    if {$speed eq ""} {
        fail_with "$operation of $name took no longer than its start-up; raise --sample-ms or --rounds"
    }
    dict replace $speed redrawn [lmap places $draws {
        set other [speed_by $samples $places $count]
        dict get [expr {$other eq "" ? $speed : $other}] ops_per_second
    }]
}

# Return, by variant and then by operation, the speed and its spread.
proc measure::speeds {settings variants} {
    variable redraws
    set owners [operations $settings $variants]
    progress "Comparing the variants' results in [dict size $owners] operations"
    prepare_fixtures $variants
    set plan [dict map {operation names} $owners {
        plan_operation $settings $operation $names
    }]
    progress "Timing [dict get $settings rounds] rounds"
    set rounds [rounds $settings $plan]
    set draws [statistics::draws $redraws [llength $rounds]]
    set speeds {}
    dict for {operation samples} $plan {
        dict for {name sample} $samples {
            dict set speeds $name $operation \
                [speed $rounds $draws $operation $name [dict get $sample count]]
        }
    }
    return $speeds
}
