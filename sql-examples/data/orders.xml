<?xml version="1.0" encoding="UTF-8"?>
<orders>
  <order id="1">
    <placed>2026-03-01</placed>
    <total currency="USD">19.90</total>
    <ship_to><city>Boston</city><zip>02134</zip></ship_to>
    <item sku="A-1" count="2"/>
  </order>
  <order id="2">
    <placed>2026-03-02</placed>
    <total currency="NOK">250.00</total>
    <ship_to><city>Oslo</city><zip>0150</zip></ship_to>
    <item sku="A-1" count="1"/>
    <item sku="B-7" count="3"/>
  </order>
</orders>
