/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parses allowlists.  A line is any conditions, a pattern and a reason.  The
   conditions come first so that a seses-check that does not know them takes
   one for the pattern, and waives nothing.  */

#include "report/allow.h"

#include "describe/digest.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\xc2\xa0"

static size_t
blank_length (const char *text)
{
  if (starts_with (text, NO_BREAK_SPACE))
    return strlen (NO_BREAK_SPACE);
  return *text && strchr (" \t\f\v", *text);
}

static const char *
skip_blanks (const char *text)
{
  while (blank_length (text))
    text += blank_length (text);
  return text;
}

static char *
copy_trimmed (const char *text)
{
  size_t length = 0;
  text = skip_blanks (text);
  for (const char *next = text; *next; next = skip_blanks (next + 1))
    length = next + 1 - text;
  return format_string ("%.*s", (int)length, text);
}

/* A C++ name has blanks between its brackets.  */
static const char *
end_of_bare_pattern (const char *text)
{
  for (int depth = 0; *text && (depth > 0 || !blank_length (text)); text++)
    depth += (*text == '(' || *text == '<') - (*text == ')' || *text == '>');
  return text;
}

const char *
condition_name (Condition condition)
{
  static const char *const names[]
      = { [CONDITION_KIND] = "kind=",       [CONDITION_FILE] = "file=",
          [CONDITION_SECTION] = "section=", [CONDITION_SOURCE] = "source=",
          [CONDITION_USES] = "uses=",       [CONDITION_CODE] = "code=" };
  return names[condition];
}

/* The condition that TEXT starts with, or CONDITIONS.  */
static Condition
condition_at (const char *text)
{
  Condition condition = 0;
  while (condition < CONDITIONS
         && !starts_with (text, condition_name (condition)))
    condition++;
  return condition;
}

/* True if TEXT starts with the key of a condition in any case, and goes on
   as in "Kind=fused", "kind = fused" or "kind:fused".  */
static bool
starts_like_condition (const char *text)
{
  for (Condition condition = 0; condition < CONDITIONS; condition++)
    {
      size_t length = strlen (condition_name (condition)) - 1;
      if (strncasecmp (text, condition_name (condition), length) != 0)
        continue;
      const char *rest = text + length;
      if (*skip_blanks (rest) == '='
          || (*rest == ':' && rest[1] != ':' && !blank_length (rest + 1)))
        return true;
    }
  return false;
}

/* An equals sign in a function's name is part of an operator or a template's
   argument, so one that follows a plain word was meant for a condition.  */
static bool
is_mistyped_condition (const char *text)
{
  const char *sign = text + strcspn (text, "=:<(*?[\"'");
  return (*sign == '=' && sign < end_of_bare_pattern (text)
          && !starts_with (text, "operator"))
         || starts_like_condition (text);
}

bool
asks_only (const Waiver *waiver, Condition only)
{
  for (Condition condition = 0; condition < CONDITIONS; condition++)
    if (!waiver->conditions[condition] == (condition == only))
      return false;
  return true;
}

bool
matches_any_name (const char *pattern)
{
  return strchr (pattern, '*') && !pattern[strspn (pattern, "*?")];
}

/* Decides whether the line says what its author meant.  One that would waive
   everything has to be beyond doubt, and otherwise waives nothing.  */
static void
judge_wording (Waiver *entry, bool is_quoted)
{
  static const char *const bullets[] = { "-", "+", "\xe2\x80\xa2" };
  bool is_universal
      = matches_any_name (entry->pattern) && asks_only (entry, CONDITIONS);
  if (is_universal && !is_quoted)
    entry->warning = "a bare * may be a bullet, so this line waives nothing; "
                     "remove the bullet, or write \"*\" in quotes to waive "
                     "every function";
  else if (starts_like_condition (entry->reason))
    entry->warning = is_universal
                         ? "a condition goes before the pattern; this line "
                           "waives nothing"
                         : "a condition goes before the pattern; this one is "
                           "taken as part of the reason";
  if (is_universal && entry->warning)
    entry->kinds = 0;
  for (size_t i = 0; i < COUNT_OF (bullets); i++)
    if (strcmp (entry->pattern, bullets[i]) == 0)
      entry->warning = "this line waives nothing; remove the bullet";
}

static bool
parse_kinds (Waiver *entry, const char *text, Error *error)
{
  entry->kinds = 0;
  do
    {
      size_t length = strcspn (text, ",");
      FindingKind kind;
      if (!find_finding_kind (text, length, &kind))
        return fail (error, "line %u: no kind of finding is called '%.*s'",
                     entry->line, (int)length, text);
      entry->kinds |= KIND_BIT (kind);
      text += length;
    }
  while (*text++);
  return true;
}

/* Reads the condition at *TEXT, and steps over it.  */
static bool
parse_condition (Waiver *entry, const char **text, Error *error)
{
  Condition condition = condition_at (*text);
  const char *name = condition_name (condition);
  const char *start = *text + strlen (name), *end = start;
  while (*end && !blank_length (end))
    end++;
  *text = skip_blanks (end);
  if (entry->conditions[condition])
    return fail (error, "line %u: %s is given twice", entry->line, name);
  if (end == start)
    return fail (error, "line %u: no value follows %s", entry->line, name);
  const char *value = entry->conditions[condition]
      = format_string ("%.*s", (int)(end - start), start);

  if (condition == CONDITION_CODE
      && (strlen (value) != DIGEST_DIGITS
          || strspn (value, "0123456789abcdefABCDEF") != DIGEST_DIGITS))
    return fail (error,
                 "line %u: code= takes the %d hexadecimal digits that "
                 "--format=allowlist shows",
                 entry->line, DIGEST_DIGITS);
  return condition != CONDITION_KIND || parse_kinds (entry, value, error);
}

static bool
parse_entry (Waiver *entry, const char *text, Error *error)
{
  while (condition_at (text) != CONDITIONS)
    if (!parse_condition (entry, &text, error))
      return false;
  if (is_mistyped_condition (text))
    return fail (error,
                 "line %u: '%.*s' is no condition; those are kind=, code=, "
                 "file=, source=, section= and uses=, in lower case and with "
                 "no blank",
                 entry->line, (int)strcspn (text, " \t"), text);
  bool is_quoted = *text == '"' || *text == '\'';
  const char *end
      = is_quoted ? strchr (text + 1, *text) : end_of_bare_pattern (text);
  if (!end)
    return fail (error, "line %u: the quote is not closed", entry->line);
  const char *reason = skip_blanks (end + is_quoted);
  text += is_quoted;
  /* People set the reason off with a colon, a comma or a comment sign.  */
  if (!is_quoted && end > text && strchr (":,", end[-1]))
    end--;
  reason = skip_blanks (reason + strspn (reason, "#:,"));
  if (end == text)
    return fail (error, "line %u: the pattern is empty", entry->line);
  if (!*reason)
    return fail (error, "line %u: no reason follows the pattern '%.*s'%s",
                 entry->line, (int)(end - text), text,
                 entry->conditions[CONDITION_FILE] ? WHOLE_FILE_HINT : "");
  entry->pattern = format_string ("%.*s", (int)(end - text), text);
  entry->reason = copy_trimmed (reason);
  judge_wording (entry, is_quoted);
  return true;
}

static void
waiver_free (Waiver *waiver)
{
  for (Condition condition = 0; condition < CONDITIONS; condition++)
    free (waiver->conditions[condition]);
  free (waiver->pattern);
  free (waiver->reason);
}

bool
allowlist_parse (Allowlist *list, const char *file, Contents contents,
                 Error *error)
{
  char *text = contents.bytes;
  if (strlen (text) != contents.size)
    return fail (error, "an allowlist must be UTF-8 text; this file is "
                        "binary or UTF-16");
  for (unsigned line = 1; *text; line++)
    {
      char *end = text + strcspn (text, "\r\n");
      char *next = end + (*end != '\0') + starts_with (end, "\r\n");
      *end = '\0';
      if (starts_with (text, UTF8_BOM))
        text += strlen (UTF8_BOM);
      const char *start = skip_blanks (text);
      if (*start && *start != '#')
        {
          PUSH (*list,
                (Waiver){ .kinds = ~(KindSet)0, .file = file, .line = line });
          if (!parse_entry (&list->items[list->count - 1], start, error))
            {
              waiver_free (&POP (*list));
              return false;
            }
        }
      text = next;
    }
  return true;
}

void
allowlist_free (Allowlist *list)
{
  FOR_EACH (entry, *list)
    waiver_free (entry);
  free (list->items);
}
