# SPDX-License-Identifier: GPL-3.0-or-later
# The executables that are timed: a driver linked with a variant's library.
# They live in the output directory, beside their fixtures.

namespace eval drivers {
    variable link_flags {
        boringssl {
            -pthread -Wl,--wrap=syscall,--wrap=CRYPTO_rdrand
            -Wl,--wrap=CRYPTO_rdrand_multiple8_buf
            -Wl,--as-needed -lstdc++
        }
        sqlite {-lm}
        zstd {}
        yaml-cpp {-lstdc++ -lm}
    }
}

proc drivers::directory {settings} {
    return [dict get $settings output]/drivers
}

proc drivers::object {settings project tree} {
    set files {}
    foreach path [glob -tails -directory $::bench_dir \
                      {driver/*.[ch]} driver/$project/*] {
        dict set files $path $::bench_dir/$path
    }
    set entry [cache::entry $settings $project-driver driver $tree \
        [dict get $settings gcc] [list -O2 -Wall -Wextra \
            -isystem source/[dict get $tree headers]] $files]
    cache::build $settings [list $entry]
    return $entry/driver.o
}

# Our rows are linked by seses-gcc, so they have its stubs.
proc drivers::linker {settings variant} {
    if {![variants::uses_seses $variant]} {return [dict get $settings gcc]}
    list [dict get $settings build-dir]/seses-gcc {*}[variants::command_flags $variant]
}

# Link a driver for each of VARIANTS, under the variant's name.
proc drivers::link {settings variants trees} {
    variable link_flags
    set objects [dict map {project tree} $trees {object $settings $project $tree}]
    file mkdir [directory $settings]
    dict for {name variant} $variants {
        set project [programs::property $variant project]
        set extra [expr {[string match *-ssbd $name]
                         ? [list $::bench_dir/store-bypass.c] : {}}]
        # Binding at start-up keeps the dynamic linker out of the first step.
        # The library comes first, so that its own copies of templates are used.
        run {*}[linker $settings $variant] -Wl,-z,now \
            -Wl,--whole-archive [dict get $variant entry]/library.a -Wl,--no-whole-archive \
            [dict get $objects $project] {*}[dict get $link_flags $project] \
            {*}$extra -o [directory $settings]/$name
    }
}
