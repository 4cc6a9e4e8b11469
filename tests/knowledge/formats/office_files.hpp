#pragma once

#include <zip.h>

#include <format>
#include <map>
#include <string>

#include "base/system/files.hpp"
#include "reading.hpp"
#include "support/temp_folder.hpp"

// Small Office files, made from the XML that matters to a test.
namespace vouch::formats {

using Parts = std::map<std::string, std::string>;

inline std::string zip_of(const Parts& parts) {
  const TempFolder folder;
  const auto path = folder.path() / "a.zip";
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : parts) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  }
  zip_close(archive);
  return must(system::read_file(path, kMaxFileBytes));
}

/// Each link's id is its target.
inline std::string links_to(const Parts& kinds_by_target) {
  std::string xml = "<Relationships>";
  for (const auto& [target, kind] : kinds_by_target) {
    xml += std::format("<Relationship Id='{0}' Target='{0}' Type='http://example.com/{1}'/>", target, kind);
  }
  return xml + "</Relationships>";
}

/// `beside` are the parts next to the main one, named after their kinds.
inline std::string office_file(const std::string& folder, const std::string& main, const Parts& beside,
                               Parts more = {}) {
  Parts links;
  for (const auto& [name, xml] : beside) {
    more[std::format("{}/{}", folder, name)] = xml;
    links[name] = name;
  }
  more["_rels/.rels"] = links_to({{"/" + folder + "/main.xml", "officeDocument"}});
  more[folder + "/main.xml"] = main;
  more[folder + "/_rels/main.xml.rels"] = links_to(links);
  return zip_of(more);
}

inline std::string docx(const std::string& body, const Parts& beside = {}) {
  return office_file("word", "<w:document xmlns:w='w' xmlns='w'><w:body>" + body + "</w:body></w:document>", beside);
}

inline std::string paragraph(const std::string& text, const std::string& properties = "") {
  return "<p><pPr>" + properties + "</pPr><r><t>" + text + "</t></r></p>";
}

}  // namespace vouch::formats
