/* SPDX-License-Identifier: GPL-3.0-or-later */
/* yaml-cpp's part of the driver: it reads, copies and writes a list of
   requests.  This is C++ since yaml-cpp has no other interface.  */

#include <sstream>
#include <string>

#include <yaml-cpp/yaml.h>

extern "C"
{
#include "../driver.h"
}

namespace
{
const size_t log_bytes = 2048;

struct session
{
  std::string text;
  YAML::Node document;
};

session &
session_of (void *state)
{
  return *static_cast<session *> (state);
}

/* A line of the log, as a mapping with a nested sequence.  */
YAML::Node
parse_request (const std::string &line)
{
  std::istringstream fields (line);
  YAML::Node request;
  for (const char *key :
       { "client", "user", "time", "method", "target", "status", "bytes" })
    {
      std::string value;
      fields >> value;
      request[key] = value;
    }
  std::istringstream path (request["target"].Scalar ().substr (1));
  for (std::string folder; std::getline (path, folder, '/');)
    request["path"].push_back (folder);
  return request;
}

void
save_document (const char *name, YAML::Node document,
               YAML::EmitterStyle::value style)
{
  document.SetStyle (style);
  std::string text = YAML::Dump (document);
  save_fixture (name, text.data (), text.size ());
}

void
load (void *state, bytes *result)
{
  YAML::Node document = YAML::Load (session_of (state).text);
  set_result (result,
              document.size () << 32
                  | document[document.size () - 1]["bytes"].as<unsigned> ());
}

void
dump (void *state, bytes *result)
{
  std::string text = YAML::Dump (session_of (state).document);
  REQUIRE (text == session_of (state).text);
  set_result (result, text.size ());
}

void
copy (void *state, bytes *result)
{
  set_result (result, YAML::Clone (session_of (state).document).size ());
}

void *
set_up (const operation *chosen)
{
  size_t length;
  const uint8_t *text
      = load_fixture (static_cast<const char *> (chosen->algorithm), &length);
  session *state = new session{ std::string (text, text + length), {} };

  /* This also makes the scanner's patterns.  */
  state->document = YAML::Load (state->text);
  return state;
}

const operation yaml_operations[] = {
  { "yaml-load-block", set_up, load, "block.yaml", 0 },
  { "yaml-load-flow", set_up, load, "flow.yaml", 0 },
  { "yaml-dump-block", set_up, dump, "block.yaml", 0 },
  { "yaml-dump-flow", set_up, dump, "flow.yaml", 0 },
  { "yaml-clone", set_up, copy, "block.yaml", 0 },
  {},
};
}

void
prepare_fixtures ()
{
  std::istringstream log (sample_log (log_bytes));
  YAML::Node document;
  for (std::string line; std::getline (log, line).good ();)
    document.push_back (parse_request (line));
  save_document ("block.yaml", document, YAML::EmitterStyle::Block);
  save_document ("flow.yaml", document, YAML::EmitterStyle::Flow);
}

const operation *const operation_tables[] = { yaml_operations, nullptr };
