#include "knowledge/formats/office/package.hpp"

#include <libxml/xmlreader.h>
#include <zip.h>

#include <algorithm>
#include <filesystem>
#include <format>

#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr int kXmlOptions =
    XML_PARSE_NONET | XML_PARSE_NO_XXE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_COMPACT;

std::unexpected<Error> damaged(std::string_view cause) {
  return fail(ErrorCode::kInvalid,
              std::format("the file is damaged ({}); open it and save it again", clean_line(cause)));
}

std::string value_or_empty(const std::map<std::string, std::string, std::less<>>& map, std::string_view key) {
  const auto found = map.find(key);
  return found == map.end() ? "" : found->second;
}

}  // namespace

void Links::add(std::string_view id, std::string_view kind, const std::string& part) {
  by_id_.emplace(id, part);
  by_kind_.emplace(kind, part);
}

std::string Links::with_id(std::string_view id) const { return value_or_empty(by_id_, id); }
std::string Links::of_kind(std::string_view kind) const { return value_or_empty(by_kind_, kind); }

/// Feeds a part to the XML parser, counting what is really unpacked: a zip's own sizes can lie.
struct Package::Source {
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file;
  std::size_t& unzipped;
  std::size_t held = 0;
  Result<void> state;

  static int read(void* context, char* buffer, int size) {
    auto& source = *static_cast<Source*>(context);
    const zip_int64_t count = zip_fread(source.file.get(), buffer, static_cast<zip_uint64_t>(size));
    if (count < 0) return -1;
    source.state = check_size("its unzipped XML", source.unzipped += count, kMaxUnzippedBytes).and_then([&] {
      return check_size("the XML of one table or slide", source.held += count, kMaxMarkupBytes);
    });
    return source.state ? static_cast<int>(count) : -1;
  }

  std::unexpected<Error> failure(const std::string& part) const {
    return state ? damaged(part + " is not valid XML, or is nested over 256 deep") : std::unexpected(state.error());
  }
};

Result<Package> Package::open(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive == nullptr) {
    zip_source_free(source);
    return damaged("its zip is broken or cut short");
  }
  Package package;
  package.archive_.reset(archive, zip_discard);
  return package;
}

Result<std::unique_ptr<Package::Source>> Package::open_part(const std::string& part) {
  zip_file_t* file = zip_fopen(archive_.get(), part.c_str(), 0);
  if (file == nullptr) file = zip_fopen(archive_.get(), part.c_str(), ZIP_FL_NOCASE);
  if (file == nullptr) return damaged(part + ": " + zip_strerror(archive_.get()));
  return std::make_unique<Source>(Source{.file = {file, zip_fclose}, .unzipped = unzipped_});
}

Result<Links> Package::links(const std::string& part) {
  const std::filesystem::path folder = std::filesystem::path(part).parent_path();
  const std::string list = folder / "_rels" / (std::filesystem::path(part).filename().string() + ".rels");
  Links links;
  if (!open_part(list)) return links;
  VOUCH_TRY(each(list, {"Relationship"}, [&](Node link) {
    if (link.attribute("TargetMode") == "External") return;
    const std::string_view type = link.attribute("Type");
    links.add(link.attribute("Id"), type.substr(type.rfind('/') + 1),
              (folder / link.attribute("Target")).lexically_normal().relative_path());
  }));
  return links;
}

Result<Tree> Package::tree(const std::string& part) {
  if (part.empty()) return Tree();
  const auto source = VOUCH_TRY(open_part(part));
  Tree tree(xmlReadIO(Source::read, nullptr, source.get(), nullptr, nullptr, kXmlOptions));
  if (!tree.root() || !source->state) return source->failure(part);
  return tree;
}

Result<void> Package::each(const std::string& part, std::initializer_list<std::string_view> names,
                           const std::function<void(Node)>& visit) {
  if (part.empty()) return {};
  const auto source = VOUCH_TRY(open_part(part));
  const std::unique_ptr<xmlTextReader, decltype(&xmlFreeTextReader)> reader(
      xmlReaderForIO(Source::read, nullptr, source.get(), nullptr, nullptr, kXmlOptions), xmlFreeTextReader);
  int status = xmlTextReaderRead(reader.get());
  while (status == 1) {
    source->held = 0;
    const int type = xmlTextReaderNodeType(reader.get());
    if (type == XML_READER_TYPE_DOCUMENT_TYPE) return damaged(part + " declares a document type");
    if (type != XML_READER_TYPE_ELEMENT ||
        !std::ranges::contains(names, Node(xmlTextReaderCurrentNode(reader.get())).name())) {
      status = xmlTextReaderRead(reader.get());
      continue;
    }
    const Node element(xmlTextReaderExpand(reader.get()));
    if (!element) return source->failure(part);
    visit(element);
    status = xmlTextReaderNext(reader.get());
  }
  if (status != 0 || !source->state) return source->failure(part);
  return {};
}

bool is_on(Node element) { return element && (!element.has_attribute("val") || is_true(element.attribute("val"))); }

}  // namespace vouch::formats
