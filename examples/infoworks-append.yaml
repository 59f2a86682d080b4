# Infoworks append load, by batch id: the first run takes everything, and each later one adds what is new.
name: append_load
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  movements:
    calls:
      - path: /stock-movements
        query: { from_batch: "{{ since }}" }
        paginate: { type: next-url, from: /next }
        records: /movements
        incremental: { field: /batch, initial: "1" }
        table: { name: movements, write: append }
