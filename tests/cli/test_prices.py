"""The bundled prices, and the script that refreshes them."""

import json
from datetime import date

import pytest
from botocore.session import get_session
from botocore.stub import Stubber

from eks_efa.catalog import prices
from scripts import refresh_catalog


def client(service):
    keys = {"aws_access_key_id": "x", "aws_secret_access_key": "x"}
    return get_session().create_client(service, "us-east-1", endpoint_url="http://127.0.0.1:9", **keys)


def session_of(client):
    return type("Session", (), {"client": lambda *_, **__: client})()


def product(name, usd):
    offer = {"priceDimensions": {"SKU.TERM.RATE": {"unit": "Hrs", "pricePerUnit": {"USD": usd}}}}
    terms = {"OnDemand": {"SKU.TERM": offer}} if usd else {}
    return json.dumps({"product": {"attributes": {"instanceType": name}}, "terms": terms})


def price_query(family, tenancy):
    terms = {
        "regionCode": "us-east-1",
        "operatingSystem": "Linux",
        "preInstalledSw": "NA",
        "capacitystatus": "Used",
        "marketoption": "OnDemand",
        "productFamily": family,
        "tenancy": tenancy,
    }
    filters = [{"Type": "TERM_MATCH", "Field": name, "Value": value} for name, value in terms.items()]
    return {"ServiceCode": "AmazonEC2", "Filters": filters}


def test_the_script_reads_every_page_of_prices_and_keeps_no_zero():
    pricing, shared = client("pricing"), price_query("Compute Instance", "Shared")
    first = [product("p5.48xlarge", "55.0400000000"), product("trn2.48xlarge", "0.0000000000")]
    second = [product("m6i.large", "0.0960000000"), product("u-6tb1.metal", None)]
    with Stubber(pricing) as stub:
        stub.add_response("get_products", {"PriceList": first, "NextToken": "2"}, shared)
        stub.add_response("get_products", {"PriceList": second}, shared | {"NextToken": "2"})
        metal = price_query("Compute Instance (bare metal)", "Dedicated")
        stub.add_response("get_products", {"PriceList": [product("c5n.metal", "3.888")]}, metal)
        found = refresh_catalog.read_prices(session_of(pricing))

    by_region = {"us-east-1": found, "us-east-2": {"m6i.large": 0.1}}
    written = json.loads(refresh_catalog.render_prices(by_region, date(2027, 1, 2))["prices.json"])

    assert written.keys() == prices.bundled().keys()
    assert written["date"] == "2027-01-02"
    assert written["rows"] == {
        "c5n.metal": {"us-east-1": 3.888},
        "m6i.large": {"us-east-1": 0.096, "us-east-2": 0.1},
        "p5.48xlarge": {"us-east-1": 55.04},
    }


def test_a_fast_volume_costs_more():
    assert prices.gp3(100, 1000) * 730 == pytest.approx(8 + 35)
