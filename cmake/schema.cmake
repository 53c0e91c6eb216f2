# The JSON Schema of campaign files. Its hand-written part is compiled into the program, which adds
# what the code declares. The build then saves the output of `tourney schema` where `init` points.
set(template_file ${PROJECT_SOURCE_DIR}/orchestrator/campaign/schema_template.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template_file})
file(READ ${template_file} template)
file(CONFIGURE OUTPUT schema_template.cpp @ONLY CONTENT [[
namespace tourney::orchestrator {
constexpr const char* template_text = R"json(@template@)json";
const char* schema_template() { return template_text; }
}
]])
target_sources(tourney_campaign PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/schema_template.cpp)

add_custom_command(TARGET tourney POST_BUILD
                   COMMAND tourney schema > ${tourney_configs}/campaign.schema.json
                   BYPRODUCTS ${tourney_configs}/campaign.schema.json VERBATIM)
