# SPDX-License-Identifier: GPL-3.0-or-later
# The results as tables: for the terminal, and in Markdown for the manual.  A
# table is its caption and then its rows of cells, of which the first has the
# headings.

namespace eval tables {
    # Heading, column of the summary and format.
    variable slowdown {
        Variant    variant                    %s
        Fences     fences                     %d
        {Left out} left_out_percent           %.1f%%
        Text       text_ratio                 %.2f
        Geomean    geometric_mean             %.2f
        Low        low                        %.2f
        High       high                       %.2f
        Least      least                      %.2f
        Q1         q1                         %.2f
        Median     median                     %.2f
        Q3         q3                         %.2f
        Most       most                       %.2f
        Mean       mean                       %.2f
        {>=10}     at_least_90_percent_slower %d
        Spread     median_spread_percent      %.1f%%
    }

    variable comparison {
        Variant variant %s  Program program %s  Peer peer %s
        Ratio ratio %.2f  Low low %.2f  High high %.2f  Verdict verdict %s
    }

    variable titles {
        boringssl     {BoringSSL, C only}
        boringssl-asm {BoringSSL with its assembly}
        sqlite        SQLite
        zstd          zstd
        yaml-cpp      yaml-cpp
    }

    # The rows of the headline: whether they need store bypass disabled, and the
    # kinds of variant of which the cheapest counts.
    variable headlines {
        slh                     1 slh
        {clang's SLH}           1 {clang-slh-bare clang-slh}
        slh-strong              1 slh-strong
        lvi                     0 lvi
        {clang -mlvi-hardening} 0 clang-lvi
        flow                    0 flow
        full                    0 full
        {clang -mseses}         0 clang-seses
        gcc-tuned               0 gcc-tuned
    }
}

proc tables::title {program} {
    variable titles
    dict get $titles $program
}

proc tables::by_program {summary} {
    set groups {}
    foreach row $summary {dict lappend groups [dict get $row program] $row}
    return $groups
}

# ROWS as lists of cells, under a row of headings.
proc tables::cells {columns rows} {
    list [lmap {heading - -} $columns {set heading}] {*}[lmap row $rows {
        lmap {- column format} $columns {
            set value [dict get $row $column]
            if {$value ne ""} {format $format $value}
        }
    }]
}

# The figure and the interval of the cheapest among ROWS that is of one of KINDS.
proc tables::cheapest {rows kinds} {
    set figures {}
    foreach row $rows {
        dict with row {}
        if {[variants::kind $variant $program] in $kinds} {
            lappend figures [list $geometric_mean $low $high]
        }
    }
    if {$figures ne ""} {
        format "%.2f (%.2f to %.2f)" {*}[lindex [lsort -real -index 0 $figures] 0]
    }
}

proc tables::headline {summary} {
    variable headlines
    set groups [by_program $summary]
    set caption "Slowdown against the same compiler unhardened, with its 90% interval."
    set mark ""
    set cells [list [list Build {*}[lmap program [dict keys $groups] {title $program}]]]
    foreach {label needs_ssbd kinds} $headlines {
        set figures [lmap rows [dict values $groups] {
            set with [cheapest $rows [lmap kind $kinds {string cat $kind -ssbd}]]
            set without [cheapest $rows $kinds]
            if {!$needs_ssbd} {
                set without
            } elseif {$with ne "" || $without eq ""} {
                set with
            } else {
                string cat $without [set mark *]
            }
        }]
        if {[join $figures ""] ne ""} {lappend cells [list $label {*}$figures]}
    }
    append caption " The SLH rows include the cost of disabling store bypass"
    list $caption[expr {$mark eq "" ? "." : ", except those marked *."}] $cells
}

proc tables::all {summary comparisons} {
    variable slowdown
    variable comparison
    dict for {program rows} [by_program $summary] {
        lappend tables "[title $program]: slowdown over\
            [dict get [lindex $rows 0] operations] operations, against the same compiler\
            unhardened." [cells $slowdown $rows]
    }
    if {$comparisons ne ""} {
        lappend tables "Each variant's slowdown over its peer's." \
            [cells $comparison $comparisons]
    }
    set headline [headline $summary]
    if {[llength [lindex $headline 1]] > 1} {lappend tables {*}$headline}
    return $tables
}

# Pad CELLS to their columns: names to the left, figures to the right.
proc tables::align {cells} {
    set widths [lmap - [lindex $cells 0] {expr 0}]
    foreach row $cells {
        set widths [lmap width $widths cell $row {
            expr {max($width, [string length $cell])}
        }]
    }
    lset widths 0 -[lindex $widths 0]
    lmap row $cells {lmap width $widths cell $row {format %*s $width $cell}}
}

proc tables::terminal {summary comparisons} {
    foreach {caption cells} [all $summary $comparisons] {
        append text \n $caption \n
        foreach row [align $cells] {append text [join $row "  "] \n}
    }
    return $text
}

proc tables::markdown {summary comparisons} {
    foreach {caption cells} [all $summary $comparisons] {
        set rule [lreplace [lmap - [lindex $cells 0] {string cat ---:}] 0 0 ---]
        append text $caption \n\n
        foreach row [linsert $cells 1 $rule] {append text "| [join $row { | }] |\n"}
        append text \n
    }
    foreach {label column} {CPU cpu Compilers compiler} {
        set values [lsort -unique [lmap row $summary {dict get $row $column}]]
        append text "$label: [join $values {; }].\n"
    }
    return $text
}
