# run claims: --level=none
# also linked
# The RSB sequences that assembly claims with a span.
	.include "patch.inc"
	.set	record_format, 2

	.macro	units count, slots
	.rept	\count
	call	1f
	int3
1:
	.endr
	lea	8 * \slots(%rsp), %rsp
	.endm

	.macro	claim kind, text
.Lstart\@: \text
.Lstop\@:
	record	.Lstart\@, .Lstop\@, 2, 1, 0, flow, .Lstart\@, .Lstop\@, \kind
	.endm

	.macro	fill count
	claim	134, "units \count, \count; lfence"
	.endm

function in_place
	fill	32
	claim	135, "units 1, 1; lfence"
	fill	31			#! no-rsb-fill
	claim	134, "units 32, 31; lfence"	#! no-rsb-fill
	claim	135, "lfence"		#! no-rsb-guard
	claim	135, "jz 2f; units 1, 1; 2: lfence"	#! no-rsb-guard
	claim	135, "units 1, 1"	#! no-rsb-guard
	lfence
	done

function patched
	nop
	alternative "", "fill 32", room=210
	alternative "", "fill 30", room=210	#! no-rsb-fill
	alternative "fill 32", ""
	alternative "fill 30", ""	#! no-rsb-fill
	done
