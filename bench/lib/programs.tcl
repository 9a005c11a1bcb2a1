# SPDX-License-Identifier: GPL-3.0-or-later
# The programs that are measured: their sources, libraries and drivers.

namespace eval programs {
    # Each program's project and the flags that all its variants get.
    variable table {
        boringssl     {project boringssl flags {-O3 -DNDEBUG -DOPENSSL_NO_ASM}}
        boringssl-asm {project boringssl flags {-O3 -DNDEBUG}}
        sqlite        {project sqlite    flags {-O2 -DNDEBUG}}
        zstd          {project zstd      flags {-O2 -DNDEBUG}}
        yaml-cpp      {project yaml-cpp  flags {-O2 -DNDEBUG}}
    }

    # Code that follows pointers and branches on data, as most code does.
    variable ordinary {sqlite zstd yaml-cpp}

    # By project, the layouts of its tree: a file that tells the layout, the
    # recipes and the directory of the headers.
    variable layouts {
        boringssl {
            eureka.mk              boringssl       src/include
            include/openssl/base.h boringssl-cmake include
        }
        sqlite   {sqlite3.c                sqlite           .}
        zstd     {lib/zstd.h               {zstd files}     lib}
        yaml-cpp {include/yaml-cpp/yaml.h  {yaml-cpp files} include}
    }
}

proc programs::property {variant name} {
    variable table
    dict get $table [dict get $variant program] $name
}

proc programs::fetch {settings project} {
    set root [dict get $settings cache]/$project
    if {[file isdirectory $root]} {return $root}
    if {![installed apt-get]} {
        fail_with "without apt-get, give your own tree with --$project=DIR"
    }
    require_program dpkg-source dpkg-dev
    progress "Fetching $project into $root"
    file mkdir [file dirname $root]
    run flock $root.lock sh $::bench_dir/fetch.sh $project $root
    return $root
}

proc programs::tree_sha256 {root} {
    in_directory $root {
        sha256 [exec find . -type f -regex {.*\.\(c\|cc\|cpp\|h\|inc\|S\|pl\|mk\)} \
                    -print0 | env LC_ALL=C sort -z | xargs -0 sha256sum]
    }
}

# Describe the source tree of PROJECT, fetching it if the user gave none.
proc programs::source_tree {settings project} {
    variable layouts
    set root [dict get $settings $project]
    if {$root eq ""} {set root [fetch $settings $project]}
    foreach {marker recipe headers} [dict get $layouts $project] {
        if {[file exists $root/$marker]} {
            return [dict create root $root recipe $recipe headers $headers \
                        sha256 [tree_sha256 $root]]
        }
        lappend markers $marker
    }
    fail_with "$root is not a tree of $project: it has no [join $markers { or }]"
}

# The source trees that VARIANTS need, by project.
proc programs::source_trees {settings variants} {
    set trees {}
    foreach variant [dict values $variants] {
        set project [property $variant project]
        if {![dict exists $trees $project]} {
            dict set trees $project [source_tree $settings $project]
        }
    }
    return $trees
}

proc programs::library_entry {settings variant tree} {
    set flags [concat [property $variant flags] \
                   [lmap flag [variants::command_flags $variant] {shell_quote $flag}]]
    cache::entry $settings [regsub -- {-ssbd$} [dict get $variant name] ""] \
        [list {*}[dict get $tree recipe] library] $tree \
        [dict get $settings [dict get $variant compiler]] $flags \
        [variants::tools $settings $variant]
}

# Build the library of each of VARIANTS, and return them with their `entry'.
proc programs::build_libraries {settings variants trees} {
    set variants [dict map {name variant} $variants {
        set tree [dict get $trees [property $variant project]]
        dict replace $variant entry [library_entry $settings $variant $tree]
    }]
    # SQLite is one long compilation; started last, it would leave cores idle.
    cache::build $settings [lreverse [lmap variant [dict values $variants] {
        dict get $variant entry
    }]]
    return $variants
}
