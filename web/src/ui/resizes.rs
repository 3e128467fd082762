use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};

/// Reports each change of an element's size, until it is dropped.
pub struct Resizes {
    observer: Option<ResizeObserver>,
    _report: Closure<dyn Fn()>,
}

impl Resizes {
    pub fn of(element: &Element, report: impl Fn() + 'static) -> Self {
        let report = Closure::<dyn Fn()>::new(report);
        let observer = ResizeObserver::new(report.as_ref().unchecked_ref()).ok();
        Self { observer: observer.inspect(|observer| observer.observe(element)), _report: report }
    }
}

impl Drop for Resizes {
    fn drop(&mut self) {
        self.observer.iter().for_each(ResizeObserver::disconnect);
    }
}
