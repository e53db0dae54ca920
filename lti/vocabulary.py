"""The long names that the LTI specifications give to claims, scopes and roles."""

SPEC = "https://purl.imsglobal.org/spec/"
CLAIM = f"{SPEC}lti/claim/"
DEEP_LINKING_CLAIM = f"{SPEC}lti-dl/claim/"

SCORE_SCOPE = f"{SPEC}lti-ags/scope/score"
ROSTER_SCOPE = f"{SPEC}lti-nrps/scope/contextmembership.readonly"

RESOURCE_LINK = "LtiResourceLinkRequest"
DEEP_LINKING = "LtiDeepLinkingRequest"

SECTION = "http://purl.imsglobal.org/vocab/lis/v2/course#CourseSection"

ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
INSTRUCTOR = f"{ROLES}membership#Instructor"
TEACHING_ASSISTANT = f"{ROLES}membership/Instructor#TeachingAssistant"
CONTENT_DEVELOPER = f"{ROLES}membership#ContentDeveloper"
LEARNER = f"{ROLES}membership#Learner"
ADMINISTRATORS = frozenset(
    {
        f"{ROLES}institution/person#Administrator",
        f"{ROLES}system/person#Administrator",
        f"{ROLES}system/person#SysAdmin",
    }
)
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
