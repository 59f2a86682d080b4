# DataWorks practice 2: a fixed range of pages, as a snapshot for each day.
name: snapshots
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  customers:
    calls:
      - path: /customers
        query: { per_page: 50 }
        # Every page up to "end" is asked for, even if it is empty. Leave it out to stop at the first empty page.
        paginate: { type: page, param: page, start: 1, step: 1, end: 10 }
        records: /customers
        table:
          name: customers
          columns: { id: /id, name: /company }
          partition: { ds: "{{ $formatDate(run.date, 'yyyyMMdd') }}" }
          retention: P3650D
