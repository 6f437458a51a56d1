"""Published results on CDNOW and on Hillstrom's experiment. The two modules share one build and no input."""

import pytest
from harness import DATA, build, load_example_vars
from support import needs_public_data

pytestmark = needs_public_data


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    columns = {"ordered_at": "date", "amount": "dollar_value"}
    settings = load_example_vars("hillstrom") | {
        "regulars_order_lines": {"from": str(DATA / "cdnow/sample.parquet"), "columns": columns},
        "regulars_as_of": "1997-09-30",
    }
    return build(tmp_path_factory.mktemp("published"), settings, "--select", "+value_parameters", "+campaign_results")


def test_cdnow_parameters_are_reproduced(built):
    fitted = built.query("select * from value_parameters").set_index(["model", "parameter"]).value
    assert fitted["bg_nbd"][["r", "alpha", "a", "b"]].tolist() == pytest.approx([0.2426, 4.4136, 0.7929, 2.4259], 0.01)
    assert fitted["gamma_gamma"][["p", "q", "gamma"]].tolist() == pytest.approx([6.2496, 3.7442, 15.4435], 0.01)


def test_hillstrom_effects_are_reproduced(built):
    results = built.query("select * from campaign_results where not is_control order by variant")
    assert results.conversion_uplift.tolist() == pytest.approx([0.07659, 0.04523], abs=1e-5)
    assert results.revenue_uplift_per_contact.tolist() == pytest.approx([0.770, 0.424], abs=1e-3)
    assert results.order_uplift.tolist() == pytest.approx(results.conversion_uplift * [21307, 21387])
