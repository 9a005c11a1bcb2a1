# SPDX-License-Identifier: GPL-3.0-or-later
# Building and judging the small project in project/, which has a description
# for each build system.

set PROJECT [file dirname [file normalize [info script]]]/project
set SESES_GCC $top_builddir/seses-gcc
set SESES_GXX $top_builddir/seses-g++
set ALLOW_STARTUP --allow=$top_srcdir/contrib/install/startup.allow
set AUTOTOOLS {tool:autoreconf && tool:libtoolize}

proc copy_project {} {
    must_run cp -R --no-preserve=mode $::PROJECT/. .
}

# Settings of CC and CXX that name the drivers, with FLAGS.  They are found
# on PATH, since build systems split CC at spaces.
proc driver_environment {flags} {
    file mkdir bin
    foreach name {gcc g++ gcc-ar gcc-ranlib} {
	file link -symbolic bin/seses-$name $::top_builddir/seses-$name
    }
    return [list env PATH=[pwd]/bin:$::env(PATH) "CC=seses-gcc $flags" \
		"CXX=seses-g++ $flags" "ASM=seses-gcc $flags"]
}

# Every function of FILE passes, and those of the project claim MODE itself.
proc check_built_in {mode file args} {
    check_command "$file passes" [list $::SESES_CHECK {*}$args $file] \
	-stdout "^Passed at level .*\\m$mode\\M"
    set rows [dict get [run $::SESES_CHECK -v {*}$args $file] stdout]
    set others [lsearch -all -inline -not $::GUARANTEED_MODES $mode]
    check_that "$file is in $mode alone" {![regexp \
	": (main|report|follow|halve\\w*): pass at level ([join $others |])(?!-)" $rows]}
}

proc check_program {mode program args} {
    check_command "$program runs" [list ./$program] \
	-stdout "^$mode 42 1\ngoodbye$"
    check_built_in $mode $program {*}$args
}

# LIBRARY loads by dlopen, and runs its exit handler as it is unloaded.
proc check_library {mode library} {
    write_file host.c {
	#include <dlfcn.h>
	#include <stdio.h>
	int main (int argc, char **argv)
	{
	  void *library = dlopen (argv[argc - 1], RTLD_NOW);
	  if (!library)
	    return puts (dlerror ());
	  ((void (*) (int))dlsym (library, "report")) (4);
	  dlclose (library);
	  puts ("closed");
	}
    }
    must_run $::GCC host.c -ldl -o host
    check_command "$library loads and unloads" [list ./host ./$library] \
	-stdout "^$mode 42 1\ngoodbye\nclosed$"
    check_built_in $mode $library
}

proc check_products {mode folder library} {
    foreach program {with-static with-shared} {
	check_program $mode $folder/$program
    }
    check_library $mode $folder/$library
}

# OBJECT, a pattern for one of the project's C objects, is for LTO or not.
proc check_lto {is_wanted object} {
    set sections [must_run readelf -SW [lindex [glob $object] 0]]
    check_equal "LTO is as asked" [regexp {\.gnu\.lto_} $sections] \
	[expr {$is_wanted ? 1 : 0}]
}
