# SPDX-License-Identifier: GPL-3.0-or-later
# Judging the programs in programs/, which print a line for each part that works.

source $here/../driver/project.tcl

proc check_works {command count} {
    check_command "[lindex $command 0] runs" $command -not FAILS \
	-stdout "\\A(\\w+ works\n){$count}\\Z"
}

proc check_parts {mode program count} {
    check_works [list ./$program] $count
    check_built_in $mode $program
}
