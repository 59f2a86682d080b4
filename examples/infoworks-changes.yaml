# Infoworks change loads. "Initialize and ingest" is inlet run --full, and "Ingest now" is inlet run.
name: change_load
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  # URL groups: the base group at first, then one group of changes a run. Every version of a price is kept.
  prices:
    calls:
      - forEach:
          queue:
            full: [ part-1, part-2 ]
            changes:
              - [ week-1 ]
              - [ week-2, week-3 ]
        path: /price-lists/{{ item }}
        records: /prices
        table: { name: prices, key: [ sku ], write: history, deleteIf: record.withdrawn }
  # By timestamp: only the orders that changed are read, and merged by their key.
  orders:
    calls:
      - path: /orders
        query: { limit: 200, updated_since: "{{ since }}" }
        paginate: { type: cursor, from: /next_cursor, param: cursor }
        records: /data
        incremental: { field: /updated_at, initial: "2025-01-01T00:00:00Z" }
        table: { name: orders, key: [ id ], write: merge, children: { order_items: /items } }
