# Starts a function.  Each runs up to the next.
	.macro function name
	.type \name, @function
\name:
	.endm

# Ends a path in a way that no level objects to.
	.macro done
	ud2
	.endm

	.set record_format, 1

# Format 3 has the properties whose symbols are not 0.
	.set has_poison, 0
	.set has_handover, 0
	.set has_straight_line, 0
	.set has_arithmetic, 0

# With 1 it has the hint that the spans list all held labels.  With 2 it also has
# the tables that the file's own macro table_hints states.
	.set has_hints, 0

# The jump that ends at END, in the range from START, goes through TABLE.
	.macro table_hint start, end, table, count, width, form
	.long \end - \start, \count
	.byte \width, \form
	.quad \table
	.endm

	.macro record_property name
	.if record_format >= 3 && has_\name
	.asciz "\name"
	.long 0
	.endif
	.endm

# An entry of the hardening record, for the code from START to END.  SPANS
# are triples of a start, an end and a kind.
	.macro record start, end, level, flags, depth=0, mode=test, spans:vararg
	.pushsection .gnu.build.attributes_seses, "", @progbits
.Lentry\@:
	.long .Lend\@ - .Lentry\@
	.byte record_format, \level, \flags, 8
	.quad \start
	.long \end - \start
	.short \depth
	.long (.Lstrings\@ - .Lspans\@) / 9
.Lspans\@:
	record_spans \start, \spans
.Lstrings\@:
	.asciz "\mode", "0"
	record_property poison
	record_property handover
	.if has_straight_line
	.asciz "straight-line"
	.long 0
	.endif
	record_property arithmetic
	.if has_hints
	.asciz "hint-labels"
	.long 0
	.endif
	.if has_hints == 2
	.asciz "hint-tables"
	.long .Lend\@ - . - 4
	table_hints \start
	.endif
.Lend\@:
	.popsection
	.endm

	.macro record_spans base, start, end, kind, rest:vararg
	.ifnb \start
	.long \start - \base, \end - \start
	.byte \kind
	record_spans \base, \rest
	.endif
	.endm
