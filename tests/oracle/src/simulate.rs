//! Planlens's side, in process: what the command line would print.

use planlens::output;
use planlens_protocol::Scenario;

use crate::case::Case;

pub struct Simulated {
    pub json: String,
    pub text: String,
    pub exit_status: i32,
}

pub fn scenario(case: &Case) -> Scenario {
    let files = case.go.clone().into_iter().chain(case.module.clone()).collect();
    Scenario { files, framework: Some(case.framework.clone()) }
}

pub fn simulate(case: &Case) -> Simulated {
    let (report, options) = (planlens::run(&scenario(case), &planlens::Options::default()), output::Options::default());
    Simulated {
        json: output::json_text(&output::json(&report, &options)),
        text: output::plan_text(&report, &report.plan),
        exit_status: report.status() as i32,
    }
}
