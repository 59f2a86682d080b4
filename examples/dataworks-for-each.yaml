# DataWorks practice 4: one request for each row of a query, into a partition for each city and day.
name: by_city
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  weather:
    calls:
      - forEach:
          # Any table of the destination will do, as in: select province, city from public.cities
          sql: >-
            select * from (values ('shanghai', 'shanghai'), ('zhejiang', 'hangzhou'), ('sichuan', 'chengdu'))
            as cities (province, city)
        path: /weather
        query: { date: "{{ run.date }}", province: "{{ item.province }}", city: "{{ item.city }}" }
        table:
          name: weather
          columns:
            min_temperature: { path: /minTemperature, type: numeric }
            max_temperature: { path: /maxTemperature, type: numeric }
            unit: /unit
            weather: /weather
          partition:
            ds: "{{ $formatDate(run.date, 'yyyyMMdd') }}"
            province: "{{ item.province }}"
            city: "{{ item.city }}"
          retention: P3650D
