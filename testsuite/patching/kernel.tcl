# SPDX-License-Identifier: GPL-3.0-or-later
# How the tests of this folder build a kernel's code.

set DRIVER $top_builddir/seses-gcc

proc compiler {mode args} {
    return [list $::DRIVER --seses-mode=$mode --seses-kernel=on -O2 \
		-mno-red-zone -I $::here/support {*}$args]
}

# The command that assembles TEXT in flow, or in the mode that ARGS name.
proc assemble {name text args} {
    write_file $name.S "#include \"sites.inc\"\n$text\n"
    return [list {*}[compiler flow] -c $name.S {*}$args]
}

proc disassembly {file} {
    return [regsub -all {\n +[0-9a-f]+:\t} \
		[must_run objdump -d --no-show-raw-insn $file] "; "]
}
