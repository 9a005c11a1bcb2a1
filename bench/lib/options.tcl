# SPDX-License-Identifier: GPL-3.0-or-later
# The command line.  The options end up in one dictionary, `settings'.

namespace eval options {
    variable commands {time build list check publish}

    variable help {Usage: bench.tcl COMMAND [OPTION]...
Measure what hardening costs on BoringSSL, SQLite, zstd and yaml-cpp.

Commands:
  time      build the variants, time them and write the results
  build     build the variants and print where each library is
  list      print the variants and the operations
  check     run crypto_test and seses-check on the variants
  publish   copy the results to doc/results and print them as Markdown

Options:
  --variants=LIST     names or patterns, such as flow,omit-*
  --operations=LIST   names or patterns, such as rsa-*,sha-256-8192
  --add='NAME=VARIANT FLAG...'
                      add a variant: an existing one with more flags
  --quick             fewer variants and rounds
  --rounds=N          times that each figure is measured (21; quick: 9)
  --sample-ms=N       milliseconds of work in one measurement (3)
  --tests=WHICH       for check: all, subset, none or a GoogleTest filter
  --boringssl=DIR     your own BoringSSL tree
  --sqlite=DIR        a directory with your own sqlite3.c and sqlite3.h
  --zstd=DIR, --yaml-cpp=DIR
                      your own tree of each
  --gcc=COMMAND       the GCC that seses was built for (gcc)
  --clang=COMMAND     the peer compiler (clang-19)
  --build-dir=DIR     where seses was built (.)
  --cache=DIR         sources and libraries (BUILD-DIR/bench-cache)
  --output=DIR        results (BUILD-DIR/bench-results)
  --jobs=N            compilers or test shards at once (one a core)
  --help              print this text

An empty value leaves the default.}

    variable defaults {
        variants {} operations {} add {} quick 0 rounds {} sample-ms 3
        tests {} boringssl {} sqlite {} zstd {} yaml-cpp {} gcc gcc
        clang clang-19 build-dir . cache {} output {} jobs {}
    }
}

proc options::parse {arguments} {
    variable commands
    variable defaults
    set rest [lassign $arguments command]
    if {$command ni $commands} {
        fail_with "unknown command '$command'; the commands are\
                   [join $commands {, }]"
    }
    set settings [dict replace $defaults command $command]
    foreach argument $rest {
        set settings [apply_option $settings $argument]
    }
    complete $settings
}

proc options::apply_option {settings argument} {
    variable defaults
    if {![regexp {^--([^=]+)(=?)(.*)$} $argument -> name equals value]
        || ![dict exists $defaults $name]} {
        fail_with "unknown option '$argument'; --help lists the options"
    }
    if {$name eq "quick"} {
        if {$equals ne ""} {fail_with "--quick takes no value"}
        return [dict replace $settings quick 1]
    }
    if {$equals eq ""} {fail_with "--$name needs a value: --$name=VALUE"}
    if {$value eq ""} {return $settings}
    switch -- $name {
        variants - operations {
            dict lappend settings $name {*}[words [string map {, " "} $value]]
        }
        add {dict lappend settings add $value}
        gcc - clang {dict set settings $name [words $value]}
        rounds - sample-ms - jobs {
            if {![regexp {^[1-9][0-9]{0,3}$} $value]} {
                fail_with "--$name needs a number from 1 to 9999, not '$value'"
            }
            dict set settings $name $value
        }
        default {dict set settings $name $value}
    }
}

# Fill in the defaults that depend on other options; make paths absolute.
proc options::complete {settings} {
    set build [dict get $settings build-dir]
    foreach {name default} [list \
        cache $build/bench-cache output $build/bench-results \
        jobs [exec nproc] rounds [expr {[dict get $settings quick] ? 9 : 21}]] {
        if {[dict get $settings $name] eq ""} {
            dict set settings $name $default
        }
    }
    foreach name {build-dir cache output boringssl sqlite zstd yaml-cpp} {
        dict set settings $name [file normalize [dict get $settings $name]]
    }
    return $settings
}
