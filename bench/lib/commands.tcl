# SPDX-License-Identifier: GPL-3.0-or-later
# The commands of bench.tcl, but for `check'.

# Build and link the drivers of VARIANTS; return these with their entries.
proc make_drivers {settings variants} {
    set trees [programs::source_trees $settings $variants]
    set variants [programs::build_libraries $settings $variants $trees]
    drivers::link $settings $variants $trees
    return $variants
}

proc command_time {settings} {
    set variants [variants::to_time $settings]
    require_program hyperfine hyperfine
    require_program gnuplot gnuplot-nox
    set variants [results::describe $settings [make_drivers $settings $variants]]
    set speeds [in_directory [drivers::directory $settings] {
        measure::speeds $settings $variants
    }]
    set summary [results::summary_rows $variants $speeds [cpu_name]]
    set comparisons [comparisons::rows $variants $speeds]
    puts [tables::terminal $summary $comparisons]

    set output [dict get $settings output]
    write_file $output/summary.csv [csv::encode $summary]
    write_file $output/operations.csv \
        [csv::encode [results::operation_rows $variants $speeds]]
    write_file $output/comparisons.csv [csv::encode $comparisons]
    file delete $output/chart.svg
    set chart [chart::svg $summary]
    if {$chart ne ""} {write_file $output/chart.svg $chart}
    puts "The results are in $output"
}

proc command_build {settings} {
    dict for {name variant} [make_drivers $settings [variants::to_time $settings]] {
        puts "$name\t[dict get $variant entry]/library.a"
    }
}

proc command_publish {settings} {
    set result_files {summary.csv operations.csv comparisons.csv chart.svg}
    set output [dict get $settings output]
    foreach name $result_files {
        if {![file exists $output/$name]} {
            fail_with "there is no $output/$name; run `make bench' first"
        }
    }
    set tables [tables::markdown [csv::decode [read_file $output/summary.csv]] \
                    [csv::decode [read_file $output/comparisons.csv]]]
    set destination [file dirname $::bench_dir]/doc/results
    file mkdir $destination
    foreach name $result_files {file copy -force $output/$name $destination}
    puts -nonewline $tables
}

# Only a driver knows its operations, so this builds one variant.
proc command_list {settings} {
    set table [variants::table $settings]
    puts Variants:
    dict for {name variant} $table {
        puts [format "  %-26s %s" $name [variants::build_line $variant]]
    }
    set variants [make_drivers $settings [variants::chosen $settings gcc]]
    puts "Operations of [join [dict keys $variants] {, }]:"
    in_directory [drivers::directory $settings] {
        foreach name [dict keys [measure::operations $settings $variants]] {
            puts "  $name"
        }
    }
}
