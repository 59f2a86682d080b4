# Infoworks full load: every run reads a list of URLs and replaces the table.
name: full_load
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  prices:
    calls:
      - forEach: { list: [ part-1, part-2 ] }
        path: /price-lists/{{ item }}
        records: /prices
        table: { name: prices, key: [ sku ] }
