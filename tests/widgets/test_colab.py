import sys
from types import SimpleNamespace

from pathlab import Grid, Stepper

VIEW = "application/vnd.jupyter.widget-view+json"


def test_colab_is_told_which_widget_manager_to_use(monkeypatch):
    stepper = Stepper(Grid.from_text("S.G"))
    assert VIEW not in stepper._repr_mimebundle_()[1]
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    data, metadata = stepper._repr_mimebundle_()
    assert metadata[VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert data[VIEW]["model_id"] == stepper.model_id
    assert metadata["image/png"]["alt"]
