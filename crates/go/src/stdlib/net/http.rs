//! The constants of package `net/http`.

use crate::Member;

/// Runs of consecutive status codes, each with its first.
const STATUSES: &[(isize, &str)] = &[
    (100, "Continue SwitchingProtocols Processing EarlyHints"),
    (200, "OK Created Accepted NonAuthoritativeInfo NoContent ResetContent PartialContent MultiStatus AlreadyReported"),
    (226, "IMUsed"),
    (300, "MultipleChoices MovedPermanently Found SeeOther NotModified UseProxy"),
    (307, "TemporaryRedirect PermanentRedirect"),
    (400, "BadRequest Unauthorized PaymentRequired Forbidden NotFound MethodNotAllowed NotAcceptable"),
    (407, "ProxyAuthRequired RequestTimeout Conflict Gone LengthRequired PreconditionFailed RequestEntityTooLarge"),
    (414, "RequestURITooLong UnsupportedMediaType RequestedRangeNotSatisfiable ExpectationFailed Teapot"),
    (421, "MisdirectedRequest UnprocessableEntity Locked FailedDependency TooEarly UpgradeRequired"),
    (428, "PreconditionRequired TooManyRequests"),
    (431, "RequestHeaderFieldsTooLarge"),
    (451, "UnavailableForLegalReasons"),
    (500, "InternalServerError NotImplemented BadGateway ServiceUnavailable GatewayTimeout HTTPVersionNotSupported"),
    (506, "VariantAlsoNegotiates InsufficientStorage LoopDetected"),
    (510, "NotExtended NetworkAuthenticationRequired"),
];

const METHODS: [&str; 9] = ["Get", "Head", "Post", "Put", "Patch", "Delete", "Connect", "Options", "Trace"];

pub fn member(name: &str) -> Option<Member> {
    if let Some(status) = name.strip_prefix("Status") {
        let mut codes = STATUSES.iter().flat_map(|&(first, names)| (first..).zip(names.split(' ')));
        return codes.find(|(_, known)| *known == status).map(|(code, _)| Member::constant(code));
    }
    let method = name.strip_prefix("Method").filter(|method| METHODS.contains(method));
    Some(method.map_or_else(Member::outside, |method| Member::constant(method.to_ascii_uppercase())))
}
