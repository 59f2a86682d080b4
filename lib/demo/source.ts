export const DEMO_NAME = 'demo_shop'
export const DEMO_URL = 'http://127.0.0.1:4680/demo'

/** What "Try the demo" creates. A test keeps it equal to examples/demo-shop.yaml. */
export const DEMO_SOURCE = `# The demo shop that Inlet serves at /demo. Its index page shows the token.
name: demo_shop
params:
  demo_url: ${DEMO_URL}
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  orders:
    calls:
      - path: /orders
        query: { limit: 100 }
        paginate: { type: cursor, from: /next_cursor, param: cursor }
        records: /data
        table: { name: orders, key: [ id ], write: merge }
  customers:
    calls:
      - path: /customers
        paginate: { type: page, param: page, totalPages: /meta/total_pages }
        records: /customers
        table: { name: customers, key: [ id ] }
  reviews:
    calls:
      - path: /reviews
        paginate: { type: offset, param: offset, total: /total }
        records: /results
        table: { name: reviews, key: [ id ] }
  products:
    calls:
      - path: /products
        paginate: { type: link-header }
        records: /
        table: { name: products, key: [ id ] }
`
