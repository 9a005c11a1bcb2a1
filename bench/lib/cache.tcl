# SPDX-License-Identifier: GPL-3.0-or-later
# The cache of builds.  An entry is a directory with a Makefile and all that
# it reads, and is named after a hash of those, so it is never out of date.

namespace eval cache {}

# Return the entry that builds RECIPES from the tree SOURCE.  Its `cc' runs
# COMPILER with FLAGS, which are shell words.  FILES maps names to files that
# are copied in: the plugin may then be rebuilt while the entry is being built.
# If seses-gcc is among them, it stands in for the compiler.
proc cache::entry {settings label recipes source compiler flags {files {}}} {
    set builds [dict get $settings cache]/builds
    set draft $builds/draft-[pid]
    file delete -force $draft
    file mkdir $draft
    write_file $draft/Makefile [join [lmap recipe $recipes {
        read_file $::bench_dir/recipes/$recipe.mk
    }] \n]
    write_compiler $draft/cc $compiler $flags [dict exists $files seses-gcc]
    dict for {name path} $files {
        file mkdir [file dirname $draft/$name]
        run cp -L $path $draft/$name
    }

    set key [list $source [compiler_version $compiler] [compiler_version as]]
    foreach name [lsort [list Makefile cc {*}[dict keys $files]]] {
        lappend key $name [file_sha256 $draft/$name]
    }
    file link -symbolic $draft/source [dict get $source root]
    set entry $builds/$label-[string range [sha256 $key] 0 15]
    # This fails if the entry exists, even if it has only just appeared.
    if {[catch {exec mv -T $draft $entry} message]} {
        file delete -force $draft
        if {![file isdirectory $entry]} {fail_with $message}
    }
    return $entry
}

proc cache::write_compiler {path compiler flags has_driver} {
    lset compiler 0 [file normalize [lindex [auto_execok [lindex $compiler 0]] 0]]
    set command [join [lmap word $compiler {shell_quote $word}]]
    if {$has_driver} {set command {"$entry/seses-gcc"}}
    write_file $path "#!/bin/sh\nentry=\${0%/*}\nexec $command \"\$@\" [join $flags]\n"
    file attributes $path -permissions +x
}

# Build those of ENTRIES that are not done.
proc cache::build {settings entries} {
    set names [lmap entry $entries {
        if {[incr seen($entry)] > 1} continue
        if {[file exists $entry/done]} continue
        file tail $entry
    }]
    if {$names eq ""} return
    set builds [dict get $settings cache]/builds
    progress "Building [llength $names] of [llength $entries] in $builds"
    set make [open |[list env -u MAKEFLAGS -u MFLAGS make -s -C $builds \
        -j [dict get $settings jobs] -f $::bench_dir/recipes/entries.mk \
        ENTRIES=[join $names] 2>@1]]
    set failures {}
    while {[gets $make line] >= 0} {
        lassign [words $line] outcome name
        if {$outcome eq "built"} {
            progress "  \[[incr count]/[llength $names]\] $name"
        } elseif {$outcome eq "failed"} {
            append failures "\n$builds/$name/log ends:\n" \
                [last_lines [read_file $builds/$name/log]]
        }
    }
    if {[catch {close $make}]} {fail_with "a build failed$failures"}
}
