#pragma once

#include <nlohmann/json.hpp>

#include "knowledge/library/proposals.hpp"
#include "service/api/operation.hpp"

namespace vouch::api {

Field document_id_field(std::string_view name = "id", std::string_view flag = "ID",
                        std::string_view help = "The document's id");

/// The id in this field, forgiving a trailing "/" and the like.
Result<std::string> document_id(const Call& call, std::string_view field = "id");

/// A line of a list.
Json document_json(const library::Document& document);

/// With its revisions and what is known of its versions, as the caller may see them. NotFound: they may not.
Result<Json> show_document(const Call& call, std::string_view id);

/// One object for each thing that is proposed.
void add_proposal_json(const library::Proposal& proposal, Json& list);

std::string describe_document_line(const Json& document);
std::string describe_document(const Json& shown);
std::string describe_proposal(const Json& proposal);

}  // namespace vouch::api
