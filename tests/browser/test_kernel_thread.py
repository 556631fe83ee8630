"""matplotlib and the observer are not safe on two threads, and some kernels would use two."""

from playwright.sync_api import expect

BUTTON = """
import threading, ipywidgets
button = ipywidgets.Button(description="Ask")
button.on_click(lambda _: setattr(button, "description", threading.current_thread().name))
button
"""


def test_widget_callbacks_run_on_the_main_thread(tab):
    tab.edit(1, BUTTON)
    tab.run(1)
    button = tab.output(1).locator(".widget-button")
    button.click()
    expect(button).to_have_text("MainThread")
